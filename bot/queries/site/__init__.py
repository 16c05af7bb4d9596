"""What only the web site shows."""
