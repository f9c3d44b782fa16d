MATCH (suppression:Suppression {receipt: $receipt}) WHERE suppression.key STARTS WITH $prefix
DELETE suppression
RETURN count(*) AS lifted
