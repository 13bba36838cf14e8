"""The referee for The Curse of Vul-Kar."""
