"""The Faust worker: one member of the consumer group."""
