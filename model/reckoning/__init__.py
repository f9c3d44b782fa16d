"""Works out calculated insights and segments from a person's data. No database."""
