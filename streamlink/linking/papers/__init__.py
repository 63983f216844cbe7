"""The systems of Ploch (2011) and of HIT at TAC 2012, as rankers.

`ploch` and `hit` each fill a `candidate_table` and score it. `paper_ranker` has what they share.
"""
