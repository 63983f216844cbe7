"""What the dashboard shows. `overview` defines the answer to `GET /overview`.

For a running group, `group_watch` fills it from `lag_history` and from `group_news`, which samples
the output topics. Without a broker, the demo fills it. Both shorten articles with `excerpts`, and
rank NIL clusters with `emerging`.
"""
