MATCH (insight:Insight) WHERE insight.lapsesAt <= $now
WITH insight LIMIT 1000
FOREACH (holder IN [(insight)<-[:HOLDS]-(holder) | holder] | SET holder.epoch = $epoch)
DETACH DELETE insight
RETURN count(*) AS purged
