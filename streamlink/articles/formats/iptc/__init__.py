"""The XML that news agencies send: `newsml` and `nitf`, both parsed by `tree`."""
