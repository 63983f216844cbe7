"""Fitting the default ranker."""
