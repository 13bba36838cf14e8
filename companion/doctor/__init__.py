"""Tests each part of the rig, and says how to mend it. The command and the page share these checks."""
