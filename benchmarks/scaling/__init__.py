"""`__main__` times the `rows`, whose inputs `bench` prepares."""
