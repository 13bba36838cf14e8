"""Fireball Island: Race to Adventure."""
