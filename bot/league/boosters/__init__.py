"""Booster packs."""
