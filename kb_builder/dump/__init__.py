"""Reads the files that Wikimedia publishes: XML exports and SQL tables."""
