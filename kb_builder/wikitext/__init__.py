"""Reads wikitext, in time linear in the page.

`reader` is the entry point. It strips `markup`, finds `links`, resolves their `targets` to titles,
and collects `facts` about the subject. `rows` reads tables and lists, and `current_events` reads
the daily pages of news items.
"""
