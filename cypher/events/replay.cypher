// The given dead letters, or with none given the oldest, start their attempts afresh.
CALL () {
  MATCH (letter:Delivery {deadIn: $id}) WHERE letter.position > 0 AND $keys IS NULL
  RETURN letter ORDER BY letter.deadIn, letter.position LIMIT $limit
  UNION
  UNWIND $keys AS key
  MATCH (letter:Delivery {key: key}) WHERE letter.deadIn IS NOT NULL
  RETURN letter
}
SET letter.attempts = 0, letter.due = letter.position
REMOVE letter.deadIn
RETURN count(*) AS replayed
