"""HIT's system."""
