"""Users' changes to a KB.

`entry_files` reads a user's rows, `editor` checks them and turns them into edits, and `log` stores
and merges those. When a KB is opened, `added` turns the edits' entries into entities.
"""
