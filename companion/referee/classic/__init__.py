"""The referee for Fireball Island 1986."""
