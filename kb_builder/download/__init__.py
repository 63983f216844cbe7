"""Finds the newest complete dump of a wiki and fetches it."""
