import gc

# The suite loads thousands of rule sets, and the collector would walk their caches again and again.
gc.set_threshold(100_000, 20, 20)
