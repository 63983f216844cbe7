"""Lag, logs and metrics."""
