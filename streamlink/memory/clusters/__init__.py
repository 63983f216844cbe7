"""NIL clusters: the entities that the KB lacks.

`store` assigns an article's NIL names. It asks `index` for the clusters that a name may belong to,
which `matching` judges, then creates or updates a `cluster`. What it counted goes into the
article's `article_row`, so that `retraction` can take it out again: after a correction or a
withdrawal, or once `boilerplate` has learned a passage. All of them work on `tables`.
"""
