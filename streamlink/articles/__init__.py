"""Reading articles as they really come."""
