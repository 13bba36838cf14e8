"""Reading a Fireball Island board."""
