"""Finding the rating settings that best predict a league's own games."""
