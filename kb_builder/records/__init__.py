"""The records of a generation."""
