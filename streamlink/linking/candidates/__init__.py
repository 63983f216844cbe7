"""Candidate generation.

`search` finds the entities that a mention group may refer to, and `entity_table` lays them out
as arrays for the features.
"""
