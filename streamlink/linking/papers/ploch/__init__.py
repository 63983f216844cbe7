"""Ploch's system."""
