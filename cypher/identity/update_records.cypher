UNWIND $rows AS row
MATCH (i:Individual {key: $prefix + row[0]})
SET i.record = row[1], i.terms = row[2], i.epoch = $epoch
