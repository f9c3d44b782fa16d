"""Engagements, and the stored members of segments."""
