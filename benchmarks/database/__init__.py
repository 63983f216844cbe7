"""The sink against a worker, and the query routes on a large archive."""
