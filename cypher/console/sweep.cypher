MATCH (parcel:Parcel) WHERE parcel.expiresAt > 0
OPTIONAL MATCH (space:DataSpace {id: parcel.space})
WITH parcel, space
WHERE parcel.expiresAt <= $now OR parcel.erasures <> coalesce(space.erasures, '')
DELETE parcel
