"""A game in words, for pages and for scripts."""
