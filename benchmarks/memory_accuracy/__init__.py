"""`__main__` is the benchmark, which uses `namesakes` and `antecedents`.

`cluster_lists` is a command of its own.
"""
