-- Rows are only ever added. What is in force follows from the change log, so undo loses nothing.

CREATE TABLE meta (format_version INTEGER NOT NULL, id_key VARCHAR);
INSERT INTO meta VALUES (0, NULL);

CREATE TABLE changes (
    change INTEGER NOT NULL,
    made_at VARCHAR NOT NULL,  -- ISO 8601, UTC
    kind VARCHAR NOT NULL,
    summary VARCHAR NOT NULL,
    undoes INTEGER,
    original VARCHAR           -- the file that was loaded, relative to originals/
);

-- Each load, replacement or withdrawal of an event. The latest one in force counts.
CREATE TABLE event_versions (
    version INTEGER NOT NULL,
    change INTEGER NOT NULL,
    event_id VARCHAR NOT NULL,
    event VARCHAR NOT NULL,
    date DATE NOT NULL,
    rounds INTEGER NOT NULL,
    withdrawn BOOLEAN NOT NULL
);

CREATE TABLE standings (
    version INTEGER NOT NULL,
    "row" INTEGER,
    region VARCHAR,
    place INTEGER NOT NULL,
    player VARCHAR NOT NULL,
    typed_name VARCHAR,
    faction VARCHAR,
    club VARCHAR,
    external_id VARCHAR
);

CREATE TABLE name_decisions (
    change INTEGER NOT NULL,
    position INTEGER NOT NULL,
    decision VARCHAR NOT NULL  -- JSON
);

CREATE TABLE column_choices (
    change INTEGER NOT NULL,
    header_key VARCHAR NOT NULL,
    choices VARCHAR NOT NULL   -- JSON: role to header
);
