"""Generates scenes and trains the figure network on them. It is left out of the wheel."""
