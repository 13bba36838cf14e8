"""Makes and trains the network that finds a board's trails."""
