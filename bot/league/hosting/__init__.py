"""Scheduled work, clock recovery and purging."""
