"""Commands that look things up: rules, presets, sheets and disputes."""
