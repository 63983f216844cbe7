"""How the English Wikipedia says what a page's subject is.

`nouns` has the words that name each kind, `phrasing` the shape of the sentences, titles and
infoboxes that hold them, and `attributes` the wording of dates, places and tickers.
"""
