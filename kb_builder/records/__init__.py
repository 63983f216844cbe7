"""Turns rows of the aggregated tables into records: `entities`, `names` and `passages`."""
