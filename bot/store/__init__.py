"""All SQL: the facts of every league, in one SQLite file."""
