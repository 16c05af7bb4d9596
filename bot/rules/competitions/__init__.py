"""Titles, their editions, and what follows from the games played in them."""
