"""Pure rules: a folder for each game, and one for what the island games share."""
