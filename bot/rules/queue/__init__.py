"""The queue: who waits, who plays whom, and on which side."""
