"""Candidate generation.

`search` finds the entities that a mention group may refer to, by a `lookup` of each form of its
name, unless an `implied` sense narrows them. It gives them as `rows`, and `entity_table` lays the
entities out as arrays for the features.
"""
