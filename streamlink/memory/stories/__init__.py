"""Recent articles."""
