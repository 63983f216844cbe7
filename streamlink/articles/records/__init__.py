"""From one record, whatever format it came in, to an Article.

`build` does it. `fields` and `dialects` find our fields under the source's names. `status`,
`markup`, `language` and `dates` read them, and `checks` holds them to the limits. `schema` is
the shape of a record that uses our own names.
"""
