"""`python -m benchmarks.memory_cost` runs `__main__`, which uses `measurements`."""
