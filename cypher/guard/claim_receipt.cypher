// A second request with the same key waits here until the first has committed or failed.
MERGE (receipt:Receipt {key: $key})
ON CREATE SET receipt.request = $request, receipt.at = $now
SET receipt.lock = true
REMOVE receipt.lock
RETURN receipt.request AS request, receipt.result AS result
