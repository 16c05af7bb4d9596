"""Agreeing when to play, and what happens when someone does not turn up."""
