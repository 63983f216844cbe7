"""One memory for a group."""
