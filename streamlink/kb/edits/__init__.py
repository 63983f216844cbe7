"""Users' changes to a KB."""
