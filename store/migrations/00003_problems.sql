-- +goose Up
CREATE TABLE problems (
    -- Orders an owner's problems by when they were last stored.
    seq       INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id   TEXT NOT NULL,
    key_id    TEXT NOT NULL,
    hash      TEXT NOT NULL,
    version   INTEGER NOT NULL,
    stored_at TEXT NOT NULL,
    -- The compiled problem's JSON.
    body      BLOB NOT NULL,
    UNIQUE (user_id, key_id, hash, version)
) STRICT;
CREATE INDEX problems_by_age ON problems (user_id, key_id, seq);
