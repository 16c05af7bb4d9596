"""Running competitions: entries, fixtures, rulings, titles and ranking points."""
