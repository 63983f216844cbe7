"""Mends the tagger's spans by the conventions of news writing, and by the names that a KB has.

The `mender` hands each field's names to `matching`, which makes a `site` of those that one of the
`rules` may apply to. A rule's `repairs` drop, trim, split, join or extend the name.
"""
