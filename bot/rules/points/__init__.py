"""Ranking points and the ranking list."""
