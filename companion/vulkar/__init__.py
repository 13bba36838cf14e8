"""Turning the idol Vul-Kar with a servo."""
