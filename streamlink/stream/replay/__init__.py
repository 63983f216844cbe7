"""Linking an archive, or the past of a topic, into an output of its own."""
