MATCH (letter:Delivery {deadIn: $id}) WHERE letter.position > $after
WITH letter ORDER BY letter.deadIn, letter.position LIMIT $limit
RETURN collect([letter.position, letter.eventAt, letter.kind, letter.attempts, letter.failure, letter.triedAt]) AS letters
