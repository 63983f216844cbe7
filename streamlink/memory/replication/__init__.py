"""One memory for a group of workers. `streamlink.stream.sharing` carries it over Kafka.

`group_memory` turns linked articles into `messages`, and applies every worker's messages in one
order. `change_log` says which clusters have changed since they were last published.
"""
