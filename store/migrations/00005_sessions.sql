-- +goose Up
CREATE TABLE sessions (
    id         TEXT PRIMARY KEY,
    version    INTEGER NOT NULL,
    context    TEXT NOT NULL,
    status     TEXT NOT NULL,
    changed_at TEXT NOT NULL,
    table_id   TEXT NOT NULL,
    body       BLOB NOT NULL
) STRICT;

CREATE TABLE session_tables (
    session_id TEXT PRIMARY KEY REFERENCES sessions (id) ON DELETE CASCADE,
    body       BLOB NOT NULL
) STRICT;

CREATE TABLE session_codes (
    session_id     TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    participant_id TEXT NOT NULL,
    -- The SHA-256 of the code.
    digest         TEXT NOT NULL UNIQUE,
    PRIMARY KEY (session_id, participant_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE session_users (
    -- The highest of a user's is the session that they last opened.
    turn           INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id        TEXT NOT NULL,
    session_id     TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    participant_id TEXT NOT NULL,
    UNIQUE (user_id, session_id)
) STRICT;
CREATE INDEX session_users_by_session ON session_users (session_id, participant_id);

CREATE TABLE session_events (
    seq        INTEGER PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    body       TEXT NOT NULL
) STRICT;
CREATE INDEX session_events_by_session ON session_events (session_id, seq);

-- What a model made of each item of evidence, so that none is paid for twice.
CREATE TABLE session_readings (
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    key        TEXT NOT NULL,
    body       BLOB NOT NULL,
    PRIMARY KEY (session_id, key)
) STRICT;

-- The one-call decisions that needed sign-off.
CREATE TABLE held_decisions (
    id      TEXT PRIMARY KEY,
    user_id TEXT NOT NULL,
    version INTEGER NOT NULL,
    body    BLOB NOT NULL,
    problem BLOB NOT NULL
) STRICT;

CREATE TABLE webhook_notices (
    seq          INTEGER PRIMARY KEY AUTOINCREMENT,
    url          TEXT NOT NULL,
    key          BLOB NOT NULL,
    payload      TEXT NOT NULL,
    leased_until TEXT
) STRICT;
