MATCH (space:DataSpace {id: $space})
MATCH (parcel:Parcel {key: $key})
WHERE parcel.expiresAt > $now AND (parcel.erasures IS NULL OR parcel.erasures = coalesce(space.erasures, ''))
RETURN parcel.content AS content
