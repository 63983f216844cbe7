"""Publishes what is new in feeds that are fetched by URL.

`publisher` sends the new items. `destination` keeps the record of what a topic has been sent,
and `topic_mark` tells when the topic has been made anew, and so needs everything again.
"""
