"""What the referees of the island games share."""
