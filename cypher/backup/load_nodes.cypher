UNWIND $rows AS properties
CREATE (node:$($labels))
SET node = properties
RETURN collect(elementId(node)) AS ids
