"""Builds a KB from Wikipedia dumps."""
