"""Closing and reopening seasons, and changing a league's rules. Each shows its effect first."""
