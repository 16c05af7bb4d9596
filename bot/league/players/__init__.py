"""Managing players: adding, renaming, linking and removing them."""
