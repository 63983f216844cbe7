"""Finds the names in a text, and their types.

`load` chooses a `recogniser`: the built-in `tagger`, or a `spacy_recogniser`. The spans of either
pass through `trimming`, so that names have the same boundaries whichever found them. With a KB,
the tagger consults `known_names`, and its spans then go through `mending`. For linking,
`amending` adds the `listed_names` that either missed, and takes out `tickers`.
"""
