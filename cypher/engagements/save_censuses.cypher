// A census with a cursor is being built, and has looked at the profiles up to it.
UNWIND $rows AS row
MERGE (census:Census {key: $prefix + row[0]})
ON CREATE SET census.name = row[0], census.size = 0
SET census.print = row[1], census.cursor = row[2], census.checked = row[3]
