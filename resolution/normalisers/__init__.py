"""Values as they are compared. A normaliser maps a list of values to a list of the same length, with "" for junk."""
