class StreamlinkError(Exception):
    """A failure that the user can act on. Its message is one line: cause, then remedy."""
