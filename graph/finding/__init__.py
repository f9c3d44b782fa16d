"""The indexes that lead to people and conversations without their ids."""
