"""Fitting the systems of Ploch (2011) and of HIT at TAC 2012.

`train` has `gold_tables` make a `labelled_table`, and passes it to `fit_ploch` or `fit_hit`.
`language_model` counts the names that HIT's system needs.
"""
