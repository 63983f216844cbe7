"""`python -m benchmarks.inputs` runs `__main__`, which uses `writers`."""
