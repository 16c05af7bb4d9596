"""The messages of a queue and of its games."""
