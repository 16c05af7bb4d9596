"""The `leaguebot` command."""
