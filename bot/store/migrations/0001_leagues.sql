-- Times are UTC seconds. A revision numbers one change to one league.

CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons carry it
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    preset TEXT NOT NULL,
    timezone TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    created_by INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    posts_channel_id INTEGER,
    organizers_channel_id INTEGER,
    organizer_role_id INTEGER,
    remind_hours INTEGER NOT NULL,
    expire_hours INTEGER NOT NULL,
    auto_confirm INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    reload_revision INTEGER NOT NULL DEFAULT 0,  -- the last change to many results at once
    is_silent INTEGER NOT NULL DEFAULT 0,  -- the last change is not to be announced
    last_result INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX leagues_by_guild ON leagues (guild_id);

CREATE TABLE audit (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    at INTEGER NOT NULL,
    user_id INTEGER,  -- NULL for the bot
    action TEXT NOT NULL,
    detail TEXT NOT NULL,
    reason TEXT,
    PRIMARY KEY (league_id, revision)
) STRICT, WITHOUT ROWID;

CREATE TABLE seasons (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    number INTEGER NOT NULL,
    opens_at INTEGER NOT NULL,
    opens_after INTEGER NOT NULL,  -- a result id, to order things within that second
    carry REAL NOT NULL,
    starts INTEGER,
    ends INTEGER,
    PRIMARY KEY (league_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE rules_versions (
    league_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    toml TEXT NOT NULL,
    PRIMARY KEY (league_id, season, revision),
    FOREIGN KEY (league_id, season) REFERENCES seasons ON DELETE CASCADE
) STRICT;

-- Players, results and ratings under an import exist only while it is published.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    filename TEXT NOT NULL,
    at INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('hidden', 'published', 'undone')),
    published_revision INTEGER,
    undone_revision INTEGER,
    timezone TEXT  -- in which the file's days were read; NULL if it had no dates
) STRICT;
CREATE INDEX imports_by_league ON imports (league_id);

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    name TEXT NOT NULL,
    user_id INTEGER,
    seen_name TEXT,  -- the Discord name that `name` follows; NULL once it is set for good
    is_removed INTEGER NOT NULL DEFAULT 0,
    import_id INTEGER REFERENCES imports,
    UNIQUE (league_id, user_id)
) STRICT;
CREATE INDEX players_by_import ON players (import_id) WHERE import_id IS NOT NULL;

CREATE TABLE results (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id INTEGER NOT NULL,  -- the match number
    state TEXT NOT NULL CHECK (
        state IN ('pending', 'confirmed', 'disputed', 'expired', 'cancelled', 'void')
    ),
    source TEXT NOT NULL CHECK (source IN ('report', 'organizer', 'import')),
    played_at INTEGER NOT NULL,
    reported_at INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    import_id INTEGER REFERENCES imports,
    edition INTEGER,
    stage INTEGER,
    round INTEGER,
    position INTEGER,
    title_match INTEGER,
    complaint TEXT,  -- a player's open dispute of a confirmed result
    is_reminded INTEGER NOT NULL DEFAULT 0,
    card_channel_id INTEGER,
    card_message_id INTEGER,
    PRIMARY KEY (league_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_revision ON results (league_id, revision);
CREATE INDEX results_by_card ON results (card_message_id) WHERE card_message_id IS NOT NULL;
CREATE INDEX results_unconfirmed ON results (state, league_id) WHERE state != 'confirmed';
CREATE INDEX results_complained ON results (league_id) WHERE complaint IS NOT NULL;
CREATE INDEX results_by_import ON results (import_id) WHERE import_id IS NOT NULL;

CREATE TABLE participants (
    league_id INTEGER NOT NULL,
    result_id INTEGER NOT NULL,
    side INTEGER NOT NULL,  -- 0 is the reporter
    player_id INTEGER NOT NULL REFERENCES players,
    outcome REAL NOT NULL CHECK (outcome IN (0, 0.5, 1)),
    score REAL,
    PRIMARY KEY (league_id, result_id, side),
    FOREIGN KEY (league_id, result_id) REFERENCES results ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX participants_by_player ON participants (player_id);

-- One row each time a result starts to count, changes or stops counting.
CREATE TABLE result_revisions (
    league_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    result_id INTEGER NOT NULL,
    counted_before TEXT,  -- the game as JSON; NULL if it did not count
    PRIMARY KEY (league_id, revision, result_id),
    FOREIGN KEY (league_id, result_id) REFERENCES results ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX result_revisions_by_result ON result_revisions (league_id, result_id);

CREATE TABLE adjustments (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    kind TEXT NOT NULL CHECK (kind IN ('start', 'provisional', 'realignment')),
    rating REAL NOT NULL,
    holds_at INTEGER NOT NULL,
    holds_after INTEGER NOT NULL,
    set_at INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    merit TEXT,  -- a decimal, carried into the merit year of `merit_at`
    merit_at INTEGER,
    import_id INTEGER REFERENCES imports
) STRICT;
CREATE INDEX adjustments_by_league ON adjustments (league_id);
CREATE INDEX adjustments_by_player ON adjustments (player_id);
CREATE INDEX adjustments_by_import ON adjustments (import_id) WHERE import_id IS NOT NULL;

-- What a player was called before a renaming or a merge.
CREATE TABLE former_names (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a link remembers it
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL
) STRICT;
CREATE INDEX former_names_by_player ON former_names (player_id);

-- Two players made one, and what it takes to part them again.
CREATE TABLE links (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    player_id INTEGER NOT NULL,  -- no reference: a later link may merge this player away
    facts TEXT NOT NULL,  -- JSON
    PRIMARY KEY (league_id, revision)
) STRICT;

-- A member's "that's me". A row with no player says that the member has been asked.
CREATE TABLE claims (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: old buttons carry it
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    user_name TEXT NOT NULL,
    player_id INTEGER,
    state TEXT NOT NULL CHECK (state IN ('offered', 'waiting', 'approved', 'declined', 'withdrawn'))
) STRICT;
CREATE INDEX claims_by_user ON claims (league_id, user_id);

-- A set rating that a link moved to another player, or that undoing one moved back.
CREATE TABLE adjustment_moves (
    adjustment_id INTEGER NOT NULL REFERENCES adjustments ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    player_before INTEGER NOT NULL,
    revision_before INTEGER NOT NULL,
    PRIMARY KEY (adjustment_id, revision)
) STRICT, WITHOUT ROWID;

CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    season INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players,
    packs INTEGER NOT NULL,  -- negative takes a delivery back
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX deliveries_by_league ON deliveries (league_id);
CREATE INDEX deliveries_by_player ON deliveries (player_id);

-- A one-sided pair is dismissed by naming its newest game.
CREATE TABLE dismissals (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    result_id INTEGER NOT NULL,
    PRIMARY KEY (league_id, result_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE editions (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id INTEGER NOT NULL,
    facts TEXT NOT NULL,  -- JSON: its format, entrants, seeds and rulings
    PRIMARY KEY (league_id, id)
) STRICT;

CREATE TABLE deductions (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players,
    amount TEXT NOT NULL,  -- a fraction
    reason TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;
CREATE INDEX deductions_by_league ON deductions (league_id);
CREATE INDEX deductions_by_player ON deductions (player_id);

CREATE TABLE tiers (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    role_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('rank', 'rating')),
    threshold REAL NOT NULL,  -- the last rank, or the lowest rating, that qualifies
    PRIMARY KEY (league_id, role_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE title_roles (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    title TEXT NOT NULL,  -- its key
    role_id INTEGER NOT NULL,
    PRIMARY KEY (league_id, title)
) STRICT, WITHOUT ROWID;

-- Who was given which role. The bot can't list a role's members, so this is all it knows.
CREATE TABLE role_grants (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    role_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    is_settled INTEGER NOT NULL,  -- 0 while the member may or may not have it
    PRIMARY KEY (league_id, role_id, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX role_grants_by_user ON role_grants (user_id);

CREATE TABLE schedules (
    league_id INTEGER PRIMARY KEY REFERENCES leagues ON DELETE CASCADE,
    every TEXT NOT NULL,
    at TEXT NOT NULL,
    day INTEGER NOT NULL,
    due_at INTEGER NOT NULL
) STRICT;

CREATE TABLE live_tables (
    league_id INTEGER PRIMARY KEY REFERENCES leagues ON DELETE CASCADE,
    since INTEGER NOT NULL,  -- the revision that switched it on
    channel_id INTEGER,
    message_id INTEGER,
    digest TEXT  -- of what the message shows
) STRICT;

CREATE TABLE posted_tables (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    season INTEGER NOT NULL,
    at INTEGER NOT NULL,
    ranks TEXT NOT NULL  -- JSON: [player id, rank] pairs
) STRICT;
CREATE INDEX posted_tables_by_league ON posted_tables (league_id);

CREATE TABLE announced (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,  -- JSON
    PRIMARY KEY (league_id, kind, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: it is part of the nonce
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,  -- JSON
    created_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    problem TEXT,
    UNIQUE (league_id, kind, subject)
) STRICT;

-- A change that waits for its author to press a button.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    payload TEXT NOT NULL  -- JSON
) STRICT;

-- The file behind a preview. Discord's link to an attachment expires.
CREATE TABLE import_files (
    draft_id INTEGER PRIMARY KEY REFERENCES drafts ON DELETE CASCADE,
    data BLOB NOT NULL
) STRICT;

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
