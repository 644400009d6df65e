-- +goose Up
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
