// An event has no position until it has committed and a reader comes. `since` hides those of an unfinished publish.
UNWIND range(0, size($rows) - 1) AS n
WITH n, $rows[n] AS row
CREATE (:Event {
  pendingIn: $space, at: $now + n, since: $since, kind: row[0], cause: row[1], ids: row[2], previousIds: row[3]
})
