MATCH (chain:AuditChain {key: $key})
SET chain.head = $head
WITH chain
UNWIND $links AS link
MATCH (entry:AuditEntry {key: link[0]})
SET entry.space = $space, entry.position = link[1], entry.hash = link[2]
REMOVE entry.unchained
