-- +goose Up
-- Amounts are billionths of a dollar.

CREATE TABLE accounts (
    seq        INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    user_id    TEXT NOT NULL,
    -- The SHA-256 of an API key; an allowance has none.
    hash       TEXT UNIQUE,
    cap        INTEGER NOT NULL,
    created_at TEXT NOT NULL,
    revoked_at TEXT
) STRICT;

CREATE TABLE spending (
    -- Empty for the host's own users.
    account_id    TEXT NOT NULL,
    user_id       TEXT NOT NULL,
    month         TEXT NOT NULL,
    calls         INTEGER NOT NULL,
    input_tokens  INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    -- 1 while the server has counted the tokens of every call.
    counted       INTEGER NOT NULL,
    amount        INTEGER NOT NULL,
    PRIMARY KEY (account_id, month, user_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE holds (
    id         TEXT PRIMARY KEY,
    account_id TEXT NOT NULL,
    amount     INTEGER NOT NULL,
    expires_at TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- What a model answered, by the hash of all that it was asked.
CREATE TABLE model_answers (
    seq     INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id TEXT NOT NULL,
    hash    TEXT NOT NULL,
    answer  TEXT NOT NULL,
    UNIQUE (user_id, hash)
) STRICT;
CREATE INDEX model_answers_by_age ON model_answers (user_id, seq);
