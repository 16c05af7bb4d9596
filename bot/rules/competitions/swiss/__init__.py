"""Swiss stages: their stored rounds, pairing and standings."""
