UNWIND $keys AS key
MERGE (suppression:Suppression {key: key})
SET suppression.receipt = $receipt
