"""Putting any fact right. The night is then what it would have been, had it been recorded so."""
