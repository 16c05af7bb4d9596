"""What a page shows, as plain data that any front end can use."""
