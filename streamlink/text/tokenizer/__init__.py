"""Cuts text into the tokens that recognisers work on.

`characters` classifies and folds each character, `scanner` groups characters into tokens, and
`tokens` tidies the line breaks and marks each token's word role, giving a `TokenBatch`.
"""
