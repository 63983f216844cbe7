"""The built-in recogniser: a small network over the capitalised words of an article.

`tagger` runs the steps: `features` picks and describes the tokens, `network` scores them with the
`weights`, and `decoding` turns the scores into typed names.
"""
