"""Builds a KB from a Wikimedia dump. `build` runs these stages, within the limits in `resources`.

1. `download` fetches the dump, unless its files are given.
2. `read` cuts the `dump` into blocks of pages. `extract` reads each block's `wikitext`, picks
   `samples` of its text, and writes the result as one of the `parts`.
3. `aggregate` joins and sorts the parts in DuckDB.
4. `write` reads the resulting `tables`, and stores their `records` as a new generation.

`passages` reads all the prose of a dump again, for the HIT ranker's language model.
"""
