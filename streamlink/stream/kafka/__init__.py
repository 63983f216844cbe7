"""Kafka operations that every command shares, on top of aiokafka.

`topics` names and creates the topics, and `topic_checks` refuses settings that would lose data.
`delivery` sends records, with the `headers` that streamlink defines; `blocking` does so for code
that has no event loop. `reading` reads a topic to its end, `peek` reads chosen offsets, and
`groups` asks about a consumer group. `oauth` fetches login tokens. `framing` decodes keys and
values with the schemas of a `schema_registry`. `internals` holds every use of a private part
of aiokafka or Faust.
"""
