"""Linking on Kafka, in the order that an article travels.

`connection` and `security` say how to reach the broker, and `kafka` wraps the client library.
`publish` sends articles to the input topic, and `feeds` sends it what is new at a URL.
A `worker` (live) or a `replay` (the past) reads each
record with `inputs`, links it, and turns the outcomes into outputs and dead letters with `results`.
Workers keep one memory through `sharing`, and one set of KB edits through `kb_edits`.
`subscribe`, with its parts in `subscription`, reads the output. `dead_letters` and `monitoring`
serve the operator.
"""
