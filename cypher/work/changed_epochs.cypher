// The places in $records of those that have gone, or have lost something since they had the given epoch.
UNWIND range(0, size($records) - 1) AS place
OPTIONAL MATCH (i:Individual {key: $records[place][0]})
WITH place WHERE NOT coalesce(i.epoch = $records[place][1], false)
RETURN collect(place) AS places
