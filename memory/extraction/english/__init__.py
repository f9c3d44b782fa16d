"""English clauses, read from spaCy's dependency parse."""
