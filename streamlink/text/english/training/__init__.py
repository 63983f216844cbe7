"""The English that training text is made with.

- `news_style`: how news writes names and results, for rewriting Wikipedia's links.
- `news_templates`: model-written sentences that are filled with a KB's names.
- `tagger_text`: templates and patterns for the tagger's training text.
"""
