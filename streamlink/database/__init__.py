"""A SQL database that follows the linked articles, and the questions that it answers.

`files` and `topics` read records, and `sink` stores each batch in one transaction, by the steps
in `writing`. `queries` reads the `tables` and gives `answers`. Only `connection`, `bulk` and
`erasure` know how SQLite and PostgreSQL differ, apart from the types of a few columns.
"""
