"""The built-in tagger: a small network over the capitalised words of an article."""
