"""The machine that Emberwatch runs on: its addresses, its service, and the devices that may connect."""
