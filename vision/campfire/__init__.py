"""Reading a Tinderblox campfire."""
