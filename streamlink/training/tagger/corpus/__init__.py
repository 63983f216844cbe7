"""The tagger's training text."""
