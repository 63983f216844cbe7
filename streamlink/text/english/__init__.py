"""All that is English: its word lists, and the rules for its names."""
