"""Fireball Island: The Curse of Vul-Kar."""
