"""Recent articles, and cross-document coreference among them.

`window` holds their evidence. It finds similar articles and copies through `term_index`, and full
names through `short_form_index`. From those, `antecedents` chooses the earlier name that a short
or doubtful one refers to, and `story` puts together what the second pass gets.
"""
