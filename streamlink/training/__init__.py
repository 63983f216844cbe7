"""Fitting the default `ranker`, the `papers`' systems, the `tagger`, `salience` and the `lexicon`.

`train` fits the ranker and the tagger to a user's documents, and both descend by `adam`.
`model_folder` replaces a model only once its successor is whole.
"""
