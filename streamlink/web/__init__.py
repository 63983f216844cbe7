"""The HTTP API and the dashboard, in the order that a request passes them.

`serve` listens. `connections` limits a caller's time and memory, and `access` checks the token.
`app` routes the request to `link_handler`, to the `dashboard`, to `openapi` or to a static file.
"""
