"""The state folder.

`state` is all that a memory knows, and changes it in transactions. Its rows lie in a `table` each,
in one RocksDB (`database`). Without a state folder, that database lies in a `scratch` folder.
"""
