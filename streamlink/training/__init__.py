"""Fitting the ranker, the tagger and the lexicon."""
