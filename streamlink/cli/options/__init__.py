"""Options that several commands share.

`common` has the helpers and the KB options. `inputs`, `linker`, `memory` and `kafka` each turn a
group of options into one settings object. `sources` has the files and URLs to read.
"""
