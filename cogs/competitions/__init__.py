"""Competitions and titles."""
