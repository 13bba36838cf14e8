"""Recognising cards, and counting them as they are played."""
