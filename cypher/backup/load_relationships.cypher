UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row[0]
MATCH (end) WHERE elementId(end) = row[1]
CREATE (start)-[link:$($type)]->(end)
SET link = row[2]
RETURN count(*) AS loaded
