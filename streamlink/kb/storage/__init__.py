"""How a KB is stored.

A `folder` holds generations: each is the immutable result of one build. A generation is a
RocksDB `database` laid out by `keys`, with an index of `spellings` for fuzzy look-up.
`generation` reads it.
"""
