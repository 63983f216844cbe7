"""Binary files that hold many articles: `avro`, `parquet` and `warc`.

`blocks` decompresses their parts within a limit, `avro_schema` decodes one Avro value, also for
Kafka, and `rows` makes a record of a row's typed values.
"""
