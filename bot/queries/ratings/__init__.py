"""A player's pages. Those that take a snapshot may refit an event: use `compute`."""
