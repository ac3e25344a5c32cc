-- What format version 2 adds to schema.sql.

CREATE TABLE receipts (
    number INTEGER PRIMARY KEY,
    state  TEXT NOT NULL
) STRICT;

PRAGMA user_version = 2;
