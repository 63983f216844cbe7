"""Training the built-in tagger from a teacher, and adapting it to gold documents."""
