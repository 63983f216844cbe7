"""What an operator sees.

`lag` measures a group from outside, `metrics` defines every Prometheus metric, and `logs` writes
JSON lines.
"""
