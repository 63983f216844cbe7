"""Shared options."""
