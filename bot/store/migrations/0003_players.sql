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
