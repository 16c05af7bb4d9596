"""A league as a whole: exporting it, bringing it in elsewhere, and deleting it."""
