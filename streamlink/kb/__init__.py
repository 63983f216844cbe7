"""The knowledge base.

`store.KnowledgeBase` is what the linker reads: one generation from `storage`, or the bundled
`starter`, with users' `edits` applied. `records` defines what is stored, and `entries` what a user
writes. The builder and the edits share the rules in `titles` (ids and URLs), `derived_names` (a
title's shorter names) and `candidate_rows` (the order of a name's candidates).
"""
