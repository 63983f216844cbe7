"""`python -m benchmarks.kb_build` runs `__main__`, which uses `synthetic_dump`."""
