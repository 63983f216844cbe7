"""Reads articles, in the same way from files, Kafka and HTTP.

`files` and `parse` are the ways in. They hand bytes to `reader`, which decompresses them, finds
their format in the table of `formats` and has that format's reader make records of them. `build`
turns each record into an Article: `fields` and `dialects` find our fields under the source's names,
`status`, `dates` and `language` read them, and `checks` holds them to the `limits`.
`options` has what a user can say about the input, and `errors` why an input was refused.
"""
