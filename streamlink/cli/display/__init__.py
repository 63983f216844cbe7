"""Terminal output.

`terminal` prints linked articles and makes any text safe to print. `progress`, `rejections` and
`demo_commentary` write to stderr. `row_outcomes` is the table of `kb add`.
"""
