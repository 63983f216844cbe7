"""One member of the consumer group. `run` starts and stops its parts, as `settings` say.

At the start, `group` claims the output topic (in `group_log`) and chooses the first offsets.
`faust_app` then joins the group, and `batches` reads the input. For each batch, the `agent` calls
`linking`, checks for too many `failures`, delivers the results, and only then allows a commit.
Meanwhile `outages` probes Kafka, so that `health` can tell an outage from a stuck worker, and
`heap` gives free memory back.
A record whose schema cannot be fetched is put back, so the worker goes on polling while it waits.
"""
