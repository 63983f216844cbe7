"""The tagger's training text.

`excerpts` gathers open text, the `teacher` labels its names, and `boundaries` adjusts them, giving
`documents`. `restyle` rewrites those to look like wire copy, using `templates` and `companies`
filled from a `name_pool`.
"""
