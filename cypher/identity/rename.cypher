MATCH (i:Individual {key: $prefix + $old})
SET i.key = $prefix + $new, i.id = $new, i.epoch = $epoch
