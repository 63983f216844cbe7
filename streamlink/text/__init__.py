"""Name keys, terms and the lexicon: how all layers compare text."""
