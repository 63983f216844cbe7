"""Candidates, features, rankers and the Linker."""
