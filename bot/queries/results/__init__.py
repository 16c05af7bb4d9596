"""Matches, open reports and what organizers have to review."""
