UNWIND $keys AS key
MATCH (i:Individual {key: key})
SET i.epoch = $epoch
