"""HIT's system. `ranker` expands the `queries`, computes `features` and applies the `scorer`.

One feature is a `language_model` over the names of a `name_list`.
"""
