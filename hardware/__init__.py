"""Cameras and the controller that turns Vul-Kar."""
