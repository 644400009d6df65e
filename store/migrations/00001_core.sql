-- +goose Up
-- Times are UTC in RFC 3339 with nine decimals, so that they sort as text.

CREATE TABLE changes (
    seq        INTEGER PRIMARY KEY AUTOINCREMENT,
    topic      TEXT NOT NULL,
    user_id    TEXT NOT NULL,
    subject_id TEXT NOT NULL,
    name       TEXT NOT NULL,
    at         TEXT NOT NULL
) STRICT;

CREATE TABLE settings (
    user_id TEXT NOT NULL,
    name    TEXT NOT NULL,
    value   TEXT NOT NULL,
    PRIMARY KEY (user_id, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE conversations (
    user_id TEXT NOT NULL,
    id      TEXT NOT NULL,
    -- The highest of a user's is their current conversation.
    turn    INTEGER NOT NULL,
    used_at TEXT NOT NULL,
    PRIMARY KEY (user_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX conversations_by_turn ON conversations (user_id, turn);

CREATE TABLE entries (
    seq             INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id         TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    role            TEXT NOT NULL,
    text            TEXT NOT NULL,
    layout          BLOB,
    at              TEXT NOT NULL,
    FOREIGN KEY (user_id, conversation_id) REFERENCES conversations (user_id, id) ON DELETE CASCADE
) STRICT;
CREATE INDEX entries_by_conversation ON entries (user_id, conversation_id, seq);
CREATE INDEX entries_typed ON entries (user_id, seq) WHERE role IN ('user', 'command');
