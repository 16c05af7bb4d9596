"""leaguebot: leagues inside Discord."""
