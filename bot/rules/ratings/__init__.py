"""The four rating systems. `rate.rate` is the way in."""
