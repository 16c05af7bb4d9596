"""Exporting a league, moving it in and deleting it."""
