"""How closely unequal values agree. A comparison takes a column and two arrays of codes, and is symmetric."""
