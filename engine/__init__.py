"""Use cases, access policy and background work."""
