// An item that replaced another record's value may repeat it. Like a reply, it is withheld once that record has left.
MATCH (holder)-[:HOLDS]->(insight:Insight {key: $key})
SET insight.lapsesAt = $lapsesAt, insight.seen = COLLECT {
  MATCH (other)-[:HOLDS]->(replaced:Insight {key: $replaced})
  UNWIND coalesce(replaced.seen, []) + CASE WHEN other = holder THEN [] ELSE other.voices END AS voice
  RETURN DISTINCT voice
}
