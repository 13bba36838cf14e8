"""The referee: turns what the camera sees into actions, and asks when it cannot know."""
