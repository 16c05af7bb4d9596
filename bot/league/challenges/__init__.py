"""Challenges: one player asks another for a game."""
