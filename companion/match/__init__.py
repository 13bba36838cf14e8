"""A match and its log."""
