-- What format version 3 adds to schema_2.sql. Only a server's store has it.

CREATE TABLE laptops (id INTEGER PRIMARY KEY, state TEXT NOT NULL) STRICT;

PRAGMA user_version = 3;
