"""Articles from the URLs that a user names. No other address is ever fetched.

`address` checks a URL and keeps its secrets out of sight. `fetch` makes one request, and `polling`
makes many, once or on a schedule. `reading` turns a response into articles, and `seen` remembers
which of them are not new. `sources` puts these together with files, for `link`.
"""
