"""The queue and its games. Only a report changes the standings, or needs a new revision."""
