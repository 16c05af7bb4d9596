"""Players: their names, accounts and removal."""
