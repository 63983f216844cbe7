"""`python -m benchmarks.wikitext` runs `__main__`, which uses `agreement`."""
