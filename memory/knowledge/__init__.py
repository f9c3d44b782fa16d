"""Reading documents into passages, and ranking passages for a question."""
