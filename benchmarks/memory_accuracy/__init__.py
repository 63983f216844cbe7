"""`python -m benchmarks.memory_accuracy` runs `__main__`, which uses `namesakes`."""
