// Locks engagements, and says how they stand. One that is missing is made with no body: until it is written, it only
// gathers the parts that came before it.
UNWIND $rows AS row
MERGE (engagement:Engagement {key: row[0]})
SET engagement.id = row[1]
WITH engagement
RETURN collect([
  engagement.key,
  coalesce([(engagement)<-[:HAS_ENGAGEMENT]-(owner) | owner.key][0], [(engagement)<-[:HAS_PART]-(parent) | parent.key][0]),
  engagement.at, engagement.body, engagement.updatedAt,
  [(engagement)<-[:HAS_PART*0..2]-()<-[:HAS_ENGAGEMENT]-(owner) | owner.id][0]
]) AS held
