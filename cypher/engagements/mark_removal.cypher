// So that a calculated insight knows when its data last changed, though what changed is gone.
UNWIND $rows AS row
MATCH (owner:Individual {key: row[0]})
SET owner += row[1]
