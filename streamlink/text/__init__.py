"""Text processing that needs no KB. Every English word list and rule is in `english`.

- For recognisers, `tokenizer` cuts text into tokens.
- For context, `stems` cuts it into stemmed words, which `terms` weighs using the `lexicon`.
- For names, `name_key` normalises one, `short_forms` shortens it (cached by `short_cache`), and
  `name_variants` tells whether two match.
- For input files, `zstd` and `decoding` read them, and `json_records` and `tables` parse them.
"""
