"""Reads the files that Wikimedia publishes.

`files` finds a dump's shards, and `compression` reads them in blocks. `site` parses an XML export's
header and `pages` its pages. `page_props` parses the SQL table that holds the QIDs.
"""
