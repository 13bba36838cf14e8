"""Fireball Island, 1986."""
