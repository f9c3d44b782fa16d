MATCH (receipt:Receipt {key: $key})
SET receipt.result = $result
