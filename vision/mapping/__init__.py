"""Proposes a map from a photo of a board: its spaces, their links, and its treasures."""
