"""Reads which way Vul-Kar faces, from one photo of each facing."""
