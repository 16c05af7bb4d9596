"""What there is to show of challenges."""
