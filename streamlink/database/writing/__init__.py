"""The steps by which a batch of records changes the tables.

`decoding` checks each record. `clusters` stores the cluster records and follows changes of id.
`revisions` keeps each article's newest record as it came. All else is derived from those two:
`rows` gives an article's rows under the current ids, `articles` puts them in place of its old
ones and keeps the counts, and `entities` describes what they name.

So a correction, a withdrawal, a merge and an undone rejection are one operation, and it does not
matter whether an article or the news of its cluster arrives first.
"""
