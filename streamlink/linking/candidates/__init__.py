"""Candidate search."""
