"""`python -m benchmarks.papers` runs `__main__`, which uses `interval_chart`."""
