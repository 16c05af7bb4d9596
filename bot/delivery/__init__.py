"""Carries the outbox to Discord."""
