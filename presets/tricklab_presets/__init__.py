"""The built-in presets, each with its cases."""
