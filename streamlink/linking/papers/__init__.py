"""The systems of Ploch (2011) and of HIT at TAC 2012, as rankers."""
