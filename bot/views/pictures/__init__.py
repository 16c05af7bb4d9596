"""PNGs drawn from plain strings and numbers. Every function is safe to call from any thread."""
