"""Downloads a wiki's newest complete dump.

`wiki` asks `runs` which files that is, checks the disk, and fetches them through `mirror`.
"""
