"""How many clusters pass to the entities that a KB gains."""
