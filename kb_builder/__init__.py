"""Builds a KB from a Wikimedia dump: read the pages, aggregate, write a generation."""
