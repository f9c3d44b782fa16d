MATCH (engagement:Engagement {key: $key}) WHERE engagement.body IS NOT NULL
WITH engagement, [(engagement)<-[:HAS_PART]-(parent) | parent][0] AS parent
WITH engagement, parent, [(parent)<-[:HAS_PART]-(root) | root][0] AS root
RETURN [
  engagement.type, engagement.id, [(engagement)<-[:HAS_PART*0..2]-()<-[:HAS_ENGAGEMENT]-(owner) | owner.id][0],
  coalesce(engagement.at, parent.at, root.at, engagement.changedAt),
  reduce(latest = engagement.changedAt, at IN [parent.changedAt, root.changedAt] | CASE WHEN at > latest THEN at ELSE latest END),
  engagement.body, parent.id, parent.body
] AS row
