"""The types that every layer shares, in the order in which an article meets them.

- `article`: an input article, and the outcome of linking it.
- `revision`: which version, hold or withdrawal of an article is the newest.
- `evidence`: what the engine tells the memory, and what the memory answers.
- `records`: the public records: linked articles, NIL clusters and dead letters.
- `formats` and `files`: the version check of everything that is stored, and its atomic writing.
- `recent`: a dict of bounded size.
- `processes`: pools of helper processes.
- `errors`: the error that users see, and the isolation of any other.
"""
