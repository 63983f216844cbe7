"""What the linker remembers of earlier articles: their stories, and NIL clusters.

`memory.Memory` takes each article in two steps, with the engine's second pass between them.

1. `recall` checks the article's `revisions`, moves the `clock`, and finds its story and the
   antecedents of its names in `stories`.
2. `cluster` gives each name that is still NIL its cluster in `clusters`.

Both steps compare contexts by `similarity`. `storage` keeps all this in a state folder, and
`replication` lets the workers of a group share one memory. `settings` has the user's choices.
"""
