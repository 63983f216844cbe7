"""The HTTP API and the dashboard, in the order that a request passes them.

`serve` listens. `connections` limits a caller's time and memory, and `access` checks the token.
`app` routes the request to `link_handler`, `kb_lookup`, the `dashboard`, the database's `queries`,
an editor's `review`, `openapi` or a static file. `responses` encodes their JSON. `demo` runs all of
it on news of its own.
"""
