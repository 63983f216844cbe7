"""What an article is about. It is part of the first pass.

`story_terms` describes its event, and `salience` says how central each entity is. Both read a
batch's mentions from `mention_arrays`.
"""
