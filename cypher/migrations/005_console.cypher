CREATE CONSTRAINT parcel_key IF NOT EXISTS FOR (n:Parcel) REQUIRE n.key IS UNIQUE;
CREATE INDEX parcel_expiry IF NOT EXISTS FOR (n:Parcel) ON (n.expiresAt);
CREATE CONSTRAINT overview_key IF NOT EXISTS FOR (n:Overview) REQUIRE n.key IS UNIQUE;
