"""One memory for a whole group, shared through the evidence and cluster topics.

`shared_memory` sends the evidence of what this worker linked. In every worker, the `follower`
applies all evidence in the topic's order, so the memories agree. One elected `publisher` writes
the changed NIL clusters as `cluster_records`, from which a new worker also rebuilds its memory.
`input_order` tells a worker when it is its articles' turn to get their stories.
"""
