"""Watch lists: how well `kb add` matches an export, and what a long list costs.

The exports are model-written. `Expected` has the titles under which a KB may hold the row's
entity, and is empty for a firm or person that Wikipedia lacks. The matcher's rules were set on
development.csv, and held_out.csv is for measuring.
"""
