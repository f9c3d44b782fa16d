// Marks an id as a known person's, even if no source has sent their record, and says whether the visitor's id is one.
MATCH (known:Individual {key: $known})
SET known.signedIn = true
WITH known
OPTIONAL MATCH (visitor:Individual {key: $visitor})
RETURN visitor.signedIn IS NOT NULL AS visitorIsKnown
