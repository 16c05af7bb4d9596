"""Slash commands, buttons and reactions: parse, call, render."""
