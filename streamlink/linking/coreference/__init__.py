"""In-document coreference: which of an article's mentions refer to the same thing.

`mentions` runs the recogniser. `grouping` makes `mention_groups` of those with one `spelling`,
unless their `roles` differ. `short_names` merges the group of a surname or an acronym into that of
its full name. `implied_nouns` reads what kind of thing the words around a name make it, and
`institutions` finds the country of a name such as "Senate".
"""
