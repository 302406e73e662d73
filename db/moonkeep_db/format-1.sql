CREATE TABLE game (
  id TEXT NOT NULL
) STRICT;

CREATE TABLE slots (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  sequence INTEGER NOT NULL,    -- the order of writing, which no wrong clock can upset
  kind TEXT NOT NULL CHECK (kind IN ('manual', 'quick', 'auto')),
  title TEXT NOT NULL,
  saved_at TEXT NOT NULL,       -- ISO 8601, UTC
  details TEXT NOT NULL,        -- JSON: versions, room, play time, where to resume
  log_first INTEGER NOT NULL,
  branch INTEGER NOT NULL,      -- with generation, selects the slot's parts
  generation INTEGER NOT NULL,
  checksum INTEGER NOT NULL
) STRICT;
CREATE INDEX slots_by_sequence ON slots (sequence);
CREATE INDEX slots_by_branch ON slots (branch, generation);

CREATE TABLE screenshots (
  slot INTEGER PRIMARY KEY,
  png BLOB NOT NULL
) STRICT;

-- Autosaves that follow one another share a branch, and so the parts that did not change.
CREATE TABLE parts (
  branch INTEGER NOT NULL,
  section TEXT NOT NULL,        -- 'rows', 'visitors' or 'log'
  number INTEGER NOT NULL,
  added INTEGER NOT NULL,       -- the first generation that has this part
  dropped INTEGER,              -- the first that no longer has it
  body TEXT NOT NULL            -- JSON
) STRICT;
CREATE INDEX parts_by_branch ON parts (branch, section, number, added, dropped);

-- Values that outlive every slot.
CREATE TABLE memories (
  space TEXT NOT NULL,
  key TEXT NOT NULL,
  value BLOB NOT NULL,
  PRIMARY KEY (space, key)
) STRICT;

CREATE VIEW slot_parts AS
SELECT slots.id AS slot, section, number, body
FROM slots JOIN parts USING (branch)
WHERE added <= generation AND (dropped IS NULL OR generation < dropped);

CREATE VIEW slot_rows AS
SELECT slot, value ->> 0 AS kind, value ->> 1 AS name, value ->> 2 AS data
FROM slot_parts, json_each(body)
WHERE section = 'rows';

CREATE VIEW slot_log AS
SELECT slot, number AS position, body AS entry
FROM slot_parts
WHERE section = 'log';
