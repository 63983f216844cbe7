"""Reads wikitext, in time linear in the page.

`reader` is the entry point. It strips `markup` but for what `templates` show, finds `links`,
resolves their `targets` to titles, and collects `facts` about the subject, some from its `infobox`.
`rows` reads tables and lists, and `current_events` reads the daily pages of news items.
"""
