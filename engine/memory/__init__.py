"""Conversations, insights, recall, and the background work behind them."""
