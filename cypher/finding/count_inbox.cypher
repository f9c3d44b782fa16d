UNWIND $trays AS tray
MATCH (c:Conversation) USING INDEX c:Conversation(space, status, channelType, agent, activity)
WHERE c.space = $space AND c.status = tray[0] AND c.channelType = tray[1] AND c.agent = tray[2]
  AND $from <= c.activity < $before
  AND ($stores IS NULL OR any(store IN c.stores WHERE store IN $stores)) AND ($party IS NULL OR $party IN c.parties)
  AND ($sources IS NULL AND $marks = [] OR any(owner IN [(c)<-[:OWNS]-(owner) | owner]
    WHERE ($sources IS NULL OR owner.source IN $sources)
      AND all(some IN $marks WHERE any(mark IN some WHERE split(owner.record, '"attributes":')[1] CONTAINS mark))))
RETURN count(*) AS total
