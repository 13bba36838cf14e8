"""What the Fireball Island games share."""
