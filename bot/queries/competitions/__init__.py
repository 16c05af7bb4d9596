"""What the pages and the news of competitions show."""
