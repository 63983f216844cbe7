"""Gold formats and measures."""
