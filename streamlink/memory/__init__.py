"""Recent stories and NIL clusters."""
