"""The pages of a league's site. Every module here is imported when the site starts."""
