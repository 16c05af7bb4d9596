"""Who sees a league's web site, and whose names it shows."""
