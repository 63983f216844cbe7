"""Users' changes to a KB.

`entry_files` reads a user's rows, `editor` checks them and turns them into edits, and `log` stores
and merges those. The editor asks `matching` whether the KB already has a row's entity, which goes
by the name and by the `agreement` of the descriptions. When a KB is opened, `added` turns the
edits' entries into entities, and `decisions` sorts the editors' decisions. `plain_names` strips
legal forms and honorifics from a list's names.
"""
