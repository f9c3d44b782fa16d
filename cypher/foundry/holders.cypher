// Some of the records that have anything in a store.
CALL () {
  MATCH (session:Session) WHERE session.storeKey = $store AND session.oldest IS NOT NULL
  WITH session LIMIT $limit
  MATCH (session)<-[:WROTE]-(holder) RETURN holder
  UNION
  MATCH (insight:Insight) WHERE insight.storeKey = $store AND insight.at IS NOT NULL
  WITH insight LIMIT $limit
  MATCH (insight)<-[:HOLDS]-(holder) RETURN holder
  UNION
  MATCH (conversation:Conversation) WHERE conversation.storeKey = $store AND conversation.emptySince IS NOT NULL
  WITH conversation LIMIT $limit
  MATCH (conversation)<-[:OWNS]-(holder) RETURN holder
}
RETURN collect(holder.id) AS ids
