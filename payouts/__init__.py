"""Prizes and deals."""
