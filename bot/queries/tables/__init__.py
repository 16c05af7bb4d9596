"""A league's tables."""
