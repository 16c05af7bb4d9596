"""A player's page, one module a tab, and the wording of the rating systems."""
