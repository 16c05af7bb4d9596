"""A whole league as JSON: its records, and reading and writing them."""
