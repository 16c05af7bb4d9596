"""Each league's read-only web site."""
