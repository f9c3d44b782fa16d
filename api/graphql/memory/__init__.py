"""Conversations, insights and recall."""
