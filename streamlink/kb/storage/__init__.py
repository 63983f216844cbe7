"""How a KB lies on disk."""
