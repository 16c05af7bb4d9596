"""Results in and out: CSV, xlsx and JSON."""
