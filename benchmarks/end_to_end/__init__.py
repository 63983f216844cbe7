"""`python -m benchmarks.end_to_end` runs `__main__`, which uses `audit`."""
