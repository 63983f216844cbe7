"""Options that several commands share.

`common` has the helpers and the KB options. `inputs`, `linker`, `memory`, `kafka`, `desk` and
`schema_registry` each turn a group of options into one object. `sources` has the files and URLs to
read, and `gold` the files of `train` and `evaluate`.
"""
