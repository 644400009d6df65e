-- +goose Up
CREATE TABLE drafts (
    user_id TEXT NOT NULL,
    id      TEXT NOT NULL,
    -- The highest of a user's is their open draft.
    turn    INTEGER NOT NULL,
    PRIMARY KEY (user_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE draft_revisions (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id  TEXT NOT NULL,
    draft_id TEXT NOT NULL,
    did      TEXT NOT NULL,
    table_id TEXT NOT NULL,
    options  INTEGER NOT NULL,
    at       TEXT NOT NULL,
    body     TEXT NOT NULL,
    FOREIGN KEY (user_id, draft_id) REFERENCES drafts (user_id, id) ON DELETE CASCADE
) STRICT;
CREATE INDEX draft_revisions_by_draft ON draft_revisions (user_id, draft_id, seq);

CREATE TABLE draft_tables (
    user_id  TEXT NOT NULL,
    id       TEXT NOT NULL,
    draft_id TEXT NOT NULL,
    body     BLOB NOT NULL,
    PRIMARY KEY (user_id, id),
    FOREIGN KEY (user_id, draft_id) REFERENCES drafts (user_id, id) ON DELETE CASCADE
) STRICT;
CREATE INDEX draft_tables_by_draft ON draft_tables (user_id, draft_id);
