"""Reads articles, in the same way from files, Kafka and HTTP.

`files` and `parse` are the ways in. They hand bytes to `reader`, which undoes their `compression`,
has one of the `formats` make records of them, and has `records` make those into articles.
`spreading` lets other processes do a format's slow work. `options` has what a user can say about
the input, `limits` what it may not exceed, and `errors` why it was refused.
`urls` fetches and polls feeds, and `content_version` gives their items a version.
"""
