"""Points tables: what each game pays, and the order that follows."""
