"""Case files, the kernel's guarantees, and the pytest plugin."""
