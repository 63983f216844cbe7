"""The knowledge base: record formats, the store and users' edits."""
