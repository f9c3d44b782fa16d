"""Extract, fold, rank and pack memories. No database."""
