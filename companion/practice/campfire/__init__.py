"""The practice campfire: a drawn Tinderblox table whose frames go through the real vision code."""
