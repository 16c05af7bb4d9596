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
