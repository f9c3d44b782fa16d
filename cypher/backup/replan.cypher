// After a load, plans made for the empty database would scan.
CALL db.prepareForReplanning()
