"""Ploch's system. `ranker` runs the `search`, computes `features` and applies the `scorer`.

The scorer is two of `rbf_svm`.
"""
