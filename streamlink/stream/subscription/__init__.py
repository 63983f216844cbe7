"""The parts of `streamlink.subscribe`, in the order that a record passes them.

`decoding` reads it, `revisions` drops repeats and outdated revisions, `merges` renames merged NIL
clusters, and `filters` selects articles for `tail`. `own_loop` gives the clients a thread.
"""
