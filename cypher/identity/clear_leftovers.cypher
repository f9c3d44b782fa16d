// Drops what holds only for other versions, and reopens what an unfinished publish had closed.
UNWIND $keys AS key
MATCH (:Individual {key: key})-[e:LINKED_TO|MATCHES|REFUSED|SUGGESTED]->() WHERE e.since > $version OR e.until < $forever
SET e.until = CASE WHEN e.until > $version THEN $forever ELSE e.until END
WITH e WHERE NOT e.since <= $version < e.until
DELETE e
