"""Closing and reopening seasons. Each shows its effect first."""
