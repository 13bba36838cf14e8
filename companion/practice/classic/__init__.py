"""Fireball Island 1986 on the practice table."""
