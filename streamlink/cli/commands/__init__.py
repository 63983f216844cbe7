"""One module for each command, which exports it as `command`.

Heavy imports stand inside the functions, so that `--help` and usage errors answer at once.
"""
