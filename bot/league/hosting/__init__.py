"""What the host and the clock do."""
