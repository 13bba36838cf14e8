"""Tinderblox, with or without Storm."""
