"""All that is English. A second language would be a package beside this one, with these modules.

- `name_words`: the small words of names, such as "Corp", "van" and "Mr".
- `word_roles`: the words that decide where the tagger lets a name start and end.
- `name_edges`: the conventions of news by which the tagger's spans are mended.
- `endings`: the plural and the possessive of a name.
- `acronyms`: how a text spells out an acronym.
- `respellings`: abbreviations, demonyms and other keys under which a KB may hold a name.
- `cues`: the words around a name that the ranker's features look for.
- `sentences`: where a sentence ends.
- `stemmer`: the endings that are stripped from a term.
- `credits`: bylines and agency credits.
- `training`: what the training text of the ranker and the tagger is made with.
- `tickers`: how news writes a company's ticker.
- `watch_lists`: how users' lists word the names and descriptions of firms and people.
- `wikipedia`: the English Wikipedia's templates, categories and lead sentences.
"""
