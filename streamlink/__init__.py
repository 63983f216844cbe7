"""Links the names in news to Wikipedia entities."""
