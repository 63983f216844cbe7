"""Fitting the default `ranker`, the `papers`' systems, the `tagger` and the `lexicon`.

`model_folder` replaces a model only once its successor is whole.
"""
