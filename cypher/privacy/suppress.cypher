// The mark on the space spares every other space's writes the check.
MATCH (space:DataSpace {id: $space})
SET space.suppresses = true
WITH space
UNWIND $keys AS key
MERGE (suppression:Suppression {key: key})
SET suppression.receipt = $receipt
