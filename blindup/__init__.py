"""Blind Up: plan a poker night and run one clock on every screen."""

__version__ = "1.1.0"
