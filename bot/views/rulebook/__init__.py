"""A league's rules."""
