CALL () {
  MATCH (n:Parcel) WHERE n.key STARTS WITH $prefix RETURN n
  UNION ALL MATCH (n:Overview) WHERE n.key STARTS WITH $prefix RETURN n
}
WITH n LIMIT 100
DELETE n
RETURN count(*) AS deleted
