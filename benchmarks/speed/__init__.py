"""`python -m benchmarks.speed` runs `__main__`, which uses `timing`."""
