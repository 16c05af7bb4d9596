"""The rules of a challenge ladder."""
