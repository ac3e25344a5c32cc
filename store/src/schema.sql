-- Format version 1. docs/architecture.md says what each table is for.

CREATE TABLE server (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    number   INTEGER NOT NULL,
    served   INTEGER NOT NULL,
    counters TEXT,
    setup    TEXT
) STRICT;
INSERT INTO server VALUES (1, 0, 0, NULL, NULL);

CREATE TABLE lobby (
    id     INTEGER PRIMARY KEY,
    number INTEGER NOT NULL,
    served INTEGER NOT NULL,
    state  TEXT NOT NULL
) STRICT;

CREATE TABLE running (
    id     INTEGER PRIMARY KEY,
    number INTEGER NOT NULL,
    served INTEGER NOT NULL,
    state  TEXT NOT NULL
) STRICT;

-- Small rows, apart from the records, so that listing and searching stay quick.
CREATE TABLE games (
    id      INTEGER PRIMARY KEY,
    first   TEXT NOT NULL,
    second  TEXT NOT NULL,
    search  TEXT NOT NULL,
    rules   TEXT NOT NULL,
    started INTEGER NOT NULL,
    ending  TEXT
) STRICT;

CREATE TABLE records (
    id    INTEGER PRIMARY KEY,
    state TEXT NOT NULL
) STRICT;

CREATE TABLE departed (
    token TEXT PRIMARY KEY,
    state TEXT NOT NULL
) STRICT, WITHOUT ROWID;
