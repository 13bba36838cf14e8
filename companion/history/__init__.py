"""Past matches, read from the log: summaries, a look back, honours and exports."""
