"""Discord roles for tiers and titles."""
