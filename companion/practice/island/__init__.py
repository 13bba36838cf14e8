"""The drawn island that every island game is practised on."""
