"""Competitions, titles and ranking points, in words and pictures."""
