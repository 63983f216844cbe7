"""Recent articles: their stories, and cross-document coreference among them.

`detection` gives each article its story's id, by comparing it with the stories' `centroids`.

`window` holds the evidence. It finds similar articles and copies through `term_index`, and full
names through `short_form_index`. From those, `antecedents` chooses the earlier name that a short
or doubtful one refers to, and `story` puts together what the second pass gets.
"""
