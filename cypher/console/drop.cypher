MATCH (parcel:Parcel) WHERE parcel.key STARTS WITH $prefix
DELETE parcel
