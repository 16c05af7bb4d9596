"""What people see: wording, embeds and pictures."""
