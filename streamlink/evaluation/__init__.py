"""Scores a linker on gold documents.

`gold` and `tac` read the documents, using `text_files`, and `gold_entities` finds their entities in
the KB. `evaluate` links them, and `alignment` pairs each gold mention with the linker's. From the
pairs come the `measures`, with `bootstrap` intervals, and a list of `mistakes`. `summary` formats
the result, and `saved_runs` keeps it for comparison with a later run.
"""
