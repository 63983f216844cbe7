"""In-document coreference."""
