"""One module for each `emberwatch` command."""
