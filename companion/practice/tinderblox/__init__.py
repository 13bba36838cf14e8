"""Tinderblox on the practice table."""
