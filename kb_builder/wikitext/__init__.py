"""Reads links, prose and facts from wikitext, in time linear in the page."""
