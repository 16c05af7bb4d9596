"""Named teams: their rosters, and who may act for them."""
