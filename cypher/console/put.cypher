// A parcel that may hold personal data lasts only until the data space's next erasure.
MATCH (space:DataSpace {id: $space})
MERGE (parcel:Parcel {key: $key})
SET parcel.space = $space, parcel.content = $content, parcel.expiresAt = $expiresAt,
  parcel.erasures = CASE WHEN $personal THEN coalesce(space.erasures, '') END
