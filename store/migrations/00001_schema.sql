-- +goose Up
-- Times are UTC in RFC 3339 with nine decimals, so that they sort as text.

-- == Changes, settings and the transcript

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

-- == Preferences

CREATE TABLE preferences (
    seq               INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id           TEXT NOT NULL,
    id                TEXT NOT NULL,
    dimension         TEXT NOT NULL,
    kind              TEXT NOT NULL,
    statement         TEXT NOT NULL,
    structured        TEXT NOT NULL,
    evidence          TEXT NOT NULL,
    source            TEXT NOT NULL,
    state             TEXT NOT NULL CHECK (state IN ('proposed', 'active', 'deprecated', 'rejected')),
    confidence        REAL NOT NULL,
    times_observed    INTEGER NOT NULL,
    times_violated    INTEGER NOT NULL,
    dedup_key         TEXT NOT NULL,
    bridges_user_tag  TEXT NOT NULL,
    replaces          TEXT NOT NULL,
    approved_at       TEXT,
    auto_activated_at TEXT,
    paused_until      TEXT,
    last_ask_at       TEXT,
    created_at        TEXT NOT NULL,
    updated_at        TEXT NOT NULL,
    -- The edition of the playbooks that the row's writes were made from, NULL when it has none to make or take back, and
    -- '' from a change of state until the bridge catches up. A row is dirty unless this is NULL or the current edition.
    bridged           TEXT,
    UNIQUE (user_id, id)
) STRICT;
CREATE INDEX preferences_by_user ON preferences (user_id);
CREATE INDEX preferences_by_state ON preferences (user_id, state);
CREATE INDEX preferences_by_wording ON preferences (user_id, dedup_key);
CREATE INDEX preferences_in_effect ON preferences (user_id, kind, approved_at) WHERE state = 'active';
CREATE INDEX preferences_to_ask ON preferences (user_id, last_ask_at) WHERE state = 'proposed';
CREATE INDEX preferences_paused ON preferences (user_id, paused_until) WHERE paused_until IS NOT NULL;
CREATE INDEX preferences_by_edition ON preferences (bridged) WHERE bridged IS NOT NULL;

-- Counting rows takes time in proportion to them, and every list needs a total.
CREATE TABLE preference_counts (
    user_id   TEXT NOT NULL,
    state     TEXT NOT NULL,
    kind      TEXT NOT NULL,
    dimension TEXT NOT NULL,
    total     INTEGER NOT NULL,
    PRIMARY KEY (user_id, state, kind, dimension)
) STRICT, WITHOUT ROWID;

-- +goose StatementBegin
CREATE TRIGGER preference_counted AFTER INSERT ON preferences BEGIN
    INSERT INTO preference_counts VALUES (new.user_id, new.state, new.kind, new.dimension, 1)
    ON CONFLICT DO UPDATE SET total = total + 1;
END;
CREATE TRIGGER preference_recounted AFTER UPDATE OF state ON preferences WHEN old.state <> new.state BEGIN
    UPDATE preference_counts SET total = total - 1
    WHERE (user_id, state, kind, dimension) = (old.user_id, old.state, old.kind, old.dimension);
    INSERT INTO preference_counts VALUES (new.user_id, new.state, new.kind, new.dimension, 1)
    ON CONFLICT DO UPDATE SET total = total + 1;
END;
CREATE TRIGGER preference_uncounted AFTER DELETE ON preferences BEGIN
    UPDATE preference_counts SET total = total - 1
    WHERE (user_id, state, kind, dimension) = (old.user_id, old.state, old.kind, old.dimension);
END;
-- +goose StatementEnd

CREATE TABLE preference_events (
    seq        INTEGER PRIMARY KEY,
    preference INTEGER NOT NULL REFERENCES preferences ON DELETE CASCADE,
    name       TEXT NOT NULL,
    from_state TEXT NOT NULL,
    to_state   TEXT NOT NULL,
    quote      TEXT NOT NULL,
    -- The seq of the transcript entry that was mined, or 0.
    message    INTEGER NOT NULL,
    at         TEXT NOT NULL
) STRICT;
CREATE INDEX preference_events_by_preference ON preference_events (preference);
CREATE INDEX preference_events_by_message ON preference_events (message) WHERE message > 0;

-- An inverted index, through which the similarity gate, the prompt and the guard each read only the rows that could matter.
CREATE TABLE preference_keys (
    user_id    TEXT NOT NULL,
    purpose    TEXT NOT NULL,
    key        TEXT NOT NULL,
    preference INTEGER NOT NULL REFERENCES preferences ON DELETE CASCADE,
    PRIMARY KEY (user_id, purpose, key, preference)
) STRICT, WITHOUT ROWID;
CREATE INDEX preference_keys_by_preference ON preference_keys (preference);

-- The ids that a command with no id chooses among, as a JSON array.
CREATE TABLE preference_mentions (
    user_id TEXT PRIMARY KEY,
    ids     TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The four stores of the bridge. Each row in them belongs to one preference, so reversing one never disturbs another.

CREATE TABLE user_tags (
    seq        INTEGER PRIMARY KEY,
    user_id    TEXT NOT NULL,
    -- NULL for a tag set by hand.
    preference INTEGER REFERENCES preferences ON DELETE CASCADE,
    target     TEXT NOT NULL,
    value      TEXT NOT NULL
) STRICT;
CREATE INDEX user_tags_by_target ON user_tags (user_id, target);
CREATE INDEX user_tags_by_preference ON user_tags (preference);
CREATE UNIQUE INDEX user_tags_by_hand ON user_tags (user_id, target) WHERE preference IS NULL;

-- The docid is the preference's seq. terms holds the text stemmed and folded, which no one FTS4 tokenizer can do.
CREATE VIRTUAL TABLE memories USING fts4(text, terms, notindexed=text, order=DESC);

CREATE TABLE scenario_boosts (
    seq        INTEGER PRIMARY KEY,
    user_id    TEXT NOT NULL,
    preference INTEGER NOT NULL REFERENCES preferences ON DELETE CASCADE,
    target     TEXT NOT NULL,
    weight     REAL NOT NULL
) STRICT;
CREATE INDEX scenario_boosts_by_target ON scenario_boosts (user_id, target);
CREATE INDEX scenario_boosts_by_preference ON scenario_boosts (preference);

CREATE TABLE methodology_priorities (
    seq        INTEGER PRIMARY KEY,
    user_id    TEXT NOT NULL,
    preference INTEGER NOT NULL REFERENCES preferences ON DELETE CASCADE,
    target     TEXT NOT NULL,
    weight     REAL NOT NULL
) STRICT;
CREATE INDEX methodology_priorities_by_target ON methodology_priorities (user_id, target);
CREATE INDEX methodology_priorities_by_preference ON methodology_priorities (preference);

-- == Stored problems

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

-- == Drafts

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

-- == Sessions, sign-off and webhooks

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

-- == Accounts and the model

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
