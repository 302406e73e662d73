-- How often each sitting has written. A copy is only an older state of this file if it has no
-- count that is higher than here.
CREATE TABLE IF NOT EXISTS sittings (
  id INTEGER PRIMARY KEY,       -- random
  writes INTEGER NOT NULL
) STRICT;

-- A digest of each save and value that a merge has met, so that none is brought in twice.
CREATE TABLE IF NOT EXISTS merged (
  digest TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS memory_checksums (
  space TEXT NOT NULL,
  key TEXT NOT NULL,
  checksum INTEGER NOT NULL,    -- the CRC-32 of the value in memories
  PRIMARY KEY (space, key)
) STRICT, WITHOUT ROWID;
