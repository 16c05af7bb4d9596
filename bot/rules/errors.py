"""The one error that users are meant to read."""


class Refusal(Exception):
    """Says, in plain text without Markdown, what was wrong and what to do about it."""
