"""The referee for Tinderblox."""
