"""Creating a league, and its settings."""
