"""`python -m benchmarks.memory_group` runs `__main__`, which uses `agreement`."""
