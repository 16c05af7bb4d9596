"""Bringing results and ratings in from a file, and taking them out again."""
