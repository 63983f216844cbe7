"""Finding names in text, and expanding short ones."""
