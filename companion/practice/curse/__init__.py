"""The Curse of Vul-Kar on the practice table."""
