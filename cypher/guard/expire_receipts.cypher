MATCH (receipt:Receipt) WHERE receipt.at < $cutoff
WITH receipt LIMIT 5000
DELETE receipt
RETURN count(*) AS purged
