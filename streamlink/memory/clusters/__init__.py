"""NIL clusters."""
