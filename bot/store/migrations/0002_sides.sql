-- The players who were off the tables when a season closed.
CREATE TABLE removals (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL,
    season INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    FOREIGN KEY (league_id, season) REFERENCES seasons ON DELETE CASCADE
) STRICT;
CREATE INDEX removals_by_season ON removals (league_id, season);
CREATE INDEX removals_by_player ON removals (player_id);
-- In schema 1, a removed player was off every season's table.
INSERT INTO removals (league_id, season, player_id)
    SELECT league_id, number - 1, id FROM players JOIN seasons USING (league_id)
    WHERE is_removed AND number > 1;
