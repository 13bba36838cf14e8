"""Files in the data folder: reading and writing them safely, settings, decks and replays."""
