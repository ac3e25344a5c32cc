-- What format version 2 adds to schema.sql. Each `state` is JSON.

CREATE TABLE receipts (number INTEGER PRIMARY KEY, state TEXT NOT NULL) STRICT;
CREATE TABLE IF NOT EXISTS marks (id INTEGER PRIMARY KEY, mark TEXT NOT NULL) STRICT;

CREATE TABLE competition (id INTEGER PRIMARY KEY CHECK (id = 1), state TEXT NOT NULL) STRICT;
CREATE TABLE teams (id INTEGER PRIMARY KEY, state TEXT NOT NULL) STRICT;
CREATE TABLE submissions (id INTEGER PRIMARY KEY, state TEXT NOT NULL) STRICT;
CREATE TABLE builds (id INTEGER PRIMARY KEY, state TEXT NOT NULL) STRICT;
CREATE TABLE checks (build INTEGER PRIMARY KEY, state TEXT NOT NULL) STRICT;
CREATE TABLE measures (build INTEGER, fleet INTEGER, state TEXT NOT NULL, PRIMARY KEY (build, fleet)) STRICT;

-- Who met in the game with this id. `first` and `second` are teams.
CREATE TABLE pairings (
    id     INTEGER PRIMARY KEY,
    first  INTEGER NOT NULL,
    second INTEGER NOT NULL,
    state  TEXT NOT NULL
) STRICT;

PRAGMA user_version = 2;
