// A publish leaves the old links for the readers of the old version; a live write has no use for them.
UNWIND $keys AS key
MATCH (:Individual {key: key})-[link:LINKED_TO]->() WHERE link.since <= $version < link.until
SET link.until = $since
WITH link WHERE $since = $version
DELETE link
