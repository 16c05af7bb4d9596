-- The players who were off the tables when a season closed.
CREATE TABLE removals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a link remembers it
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

-- What each player says in an open dispute. While there is one, results.complaint has a summary.
CREATE TABLE statements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a link remembers it
    league_id INTEGER NOT NULL,
    result_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    reason TEXT,
    placings TEXT,  -- JSON: the game as this player reported it, as [place, score, dnf] a side
    FOREIGN KEY (league_id, result_id) REFERENCES results ON DELETE CASCADE
) STRICT;
CREATE INDEX statements_by_result ON statements (league_id, result_id);
CREATE INDEX statements_by_player ON statements (player_id);

-- Posted messages whose buttons must go once their match or claim is settled.
CREATE TABLE notices (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (league_id, subject, kind)
) STRICT, WITHOUT ROWID;

-- A line's parameters, as JSON, in place of its English. migrate.py supplies the function.
ALTER TABLE audit RENAME COLUMN detail TO params;
-- Most lines are like "#5 <player:1> beat <player:2>", for which SQL does the same much faster.
UPDATE audit SET params = CASE
    WHEN action IN ('report', 'confirm', 'result add')
        AND params GLOB '#[0-9]* <player:*> * <player:*' AND params NOT GLOB '*<*<*<*'
    THEN json_object(
        'text', params,
        'players', json_array(
            CAST(substr(params, instr(params, '<') + 8) AS INTEGER),
            CAST(substr(params, instr(params, '>') + instr(substr(params, instr(params, '>')), ':'))
                AS INTEGER)),
        'match', CAST(substr(params, 2) AS INTEGER))
    ELSE text_params(action, params)
END;
CREATE INDEX audit_resolutions ON audit (league_id) WHERE action = 'result resolve';

-- Of the figures and names that a result's card shows.
ALTER TABLE results ADD COLUMN card_digest TEXT;
CREATE INDEX results_with_card ON results (league_id, id) WHERE card_message_id IS NOT NULL;

-- A result has any number of sides, and a side any number of players. A player can be in one result
-- twice: merging two players who met leaves such void games behind.
ALTER TABLE participants RENAME TO duel_participants;
CREATE TABLE participants (
    league_id INTEGER NOT NULL,
    result_id INTEGER NOT NULL,
    side INTEGER NOT NULL,  -- from 0, in the order entered
    seat INTEGER NOT NULL,  -- from 0 within the side; the reporter has seat 0 of side 0
    player_id INTEGER NOT NULL REFERENCES players,
    place INTEGER NOT NULL CHECK (place >= 1),  -- the side's, as is the score
    score REAL,
    dnf INTEGER NOT NULL,  -- did not finish
    drawn_games INTEGER NOT NULL DEFAULT 0,  -- the last number of a score such as 1-1-1
    PRIMARY KEY (league_id, result_id, side, seat),
    FOREIGN KEY (league_id, result_id) REFERENCES results ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
INSERT INTO participants
    SELECT league_id, result_id, side, 0, player_id, iif(outcome = 0, 2, 1), score, 0, 0
    FROM duel_participants;
DROP TABLE duel_participants;
CREATE INDEX participants_by_player ON participants (player_id);

-- results.sides is a copy of the participants, which halves the time that a league takes to load.
-- "1 3.0 17 18;2 NULL 19 20" has each side's place, score and players. quote() loses no digit.
-- The place of a side that did not finish is negative. Drawn games follow the score: "1.0/1".
ALTER TABLE results ADD COLUMN sides TEXT;
CREATE VIEW sides_as_text AS
    SELECT league_id, id, (
        SELECT group_concat(
            iif(seat, player_id,
                printf('%d %s%s %d', iif(dnf, -place, place), quote(score),
                    iif(drawn_games, '/' || drawn_games, ''), player_id)),
            iif(seat, ' ', ';'))
        FROM participants WHERE (league_id, result_id) = (r.league_id, r.id)) AS text
    FROM results r;
UPDATE results SET sides =
    (SELECT text FROM sides_as_text v WHERE (v.league_id, v.id) = (results.league_id, results.id));
CREATE TRIGGER participant_added AFTER INSERT ON participants BEGIN
    UPDATE results SET sides =
        (SELECT text FROM sides_as_text WHERE (league_id, id) = (NEW.league_id, NEW.result_id))
    WHERE (league_id, id) = (NEW.league_id, NEW.result_id);
END;
CREATE TRIGGER participant_changed AFTER UPDATE ON participants BEGIN
    UPDATE results SET sides =
        (SELECT text FROM sides_as_text WHERE (league_id, id) = (NEW.league_id, NEW.result_id))
    WHERE (league_id, id) = (NEW.league_id, NEW.result_id);
END;

-- A member's spell on a named team, or an invitation to one while joined_at is NULL.
CREATE TABLE memberships (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a button and a link remember it
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,  -- the team
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    seen_name TEXT NOT NULL,
    is_captain INTEGER NOT NULL,
    joined_at INTEGER,
    joined_after INTEGER NOT NULL,  -- the last match number by then
    left_at INTEGER,
    left_after INTEGER NOT NULL
) STRICT;
CREATE INDEX memberships_by_user ON memberships (league_id, user_id);
CREATE INDEX memberships_by_player ON memberships (player_id);
CREATE UNIQUE INDEX one_team_at_a_time ON memberships (league_id, user_id)
    WHERE joined_at IS NOT NULL AND left_at IS NULL;

-- Each ✅ and ❌ on a result. A player's latest answer is the one that stands.
CREATE TABLE answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a link remembers it
    league_id INTEGER NOT NULL,
    result_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    agrees INTEGER NOT NULL,
    FOREIGN KEY (league_id, result_id) REFERENCES results ON DELETE CASCADE
) STRICT;
CREATE INDEX answers_by_result ON answers (league_id, result_id);
CREATE INDEX answers_by_player ON answers (player_id);

-- An image that came with a result or a dispute. Discord's link to an attachment expires.
CREATE TABLE proofs (
    id INTEGER PRIMARY KEY,  -- the attachment's
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    result_id INTEGER,  -- NULL while its command waits for the answer to a question
    message_id INTEGER,  -- of the card that shows it
    kind TEXT NOT NULL CHECK (kind IN ('png', 'jpg', 'gif', 'webp'))
) STRICT;
CREATE INDEX proofs_by_league ON proofs (league_id);
-- Apart, so that changing a proof's row does not write its image again.
CREATE TABLE proof_images (
    proof_id INTEGER PRIMARY KEY REFERENCES proofs ON DELETE CASCADE,
    data BLOB NOT NULL
) STRICT;
-- No references: an image is deleted long before its result.
ALTER TABLE results ADD COLUMN note TEXT;
ALTER TABLE results ADD COLUMN proof_id INTEGER;
ALTER TABLE statements ADD COLUMN note TEXT;
ALTER TABLE statements ADD COLUMN proof_id INTEGER;
-- A settled statement keeps only its note.
ALTER TABLE statements ADD COLUMN is_settled INTEGER NOT NULL DEFAULT 0;

-- NULL keeps the deviation that the player has.
ALTER TABLE adjustments ADD COLUMN deviation REAL;

-- A penalty or, with a negative amount, a bonus in a season's points table, and perhaps also in one
-- of its competitions. A deduction of ranking points has no season.
ALTER TABLE deductions ADD COLUMN season INTEGER;
ALTER TABLE deductions ADD COLUMN edition INTEGER;

-- The web site. Its address belongs to this host, and is in no export.
ALTER TABLE leagues ADD COLUMN site_access TEXT NOT NULL DEFAULT 'off'
    CHECK (site_access IN ('off', 'link', 'public'));
ALTER TABLE leagues ADD COLUMN site_address TEXT;
CREATE UNIQUE INDEX leagues_by_site ON leagues (site_address) WHERE site_address IS NOT NULL;
ALTER TABLE players ADD COLUMN is_name_hidden INTEGER NOT NULL DEFAULT 0;
ALTER TABLE memberships ADD COLUMN is_name_hidden INTEGER NOT NULL DEFAULT 0;

-- Apart from editions.facts, so that an answer needs no new revision of the league. Merging two
-- players can leave a row twice.
CREATE TABLE check_ins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a link remembers it
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    edition INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT;
CREATE INDEX check_ins_by_edition ON check_ins (league_id, edition);
CREATE INDEX check_ins_by_player ON check_ins (player_id);

-- A league can keep the standings of competitions and series live, beside its own table.
ALTER TABLE live_tables RENAME TO live_league_tables;
CREATE TABLE live_tables (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    subject TEXT NOT NULL,  -- like "competition-3" or "series-12"; empty for the league's table
    since INTEGER NOT NULL,  -- the revision that switched it on
    channel_id INTEGER,
    message_id INTEGER,
    digest TEXT,  -- of what the message shows
    PRIMARY KEY (league_id, subject)
) STRICT;
INSERT INTO live_tables
    SELECT league_id, '', since, channel_id, message_id, digest FROM live_league_tables;
DROP TABLE live_league_tables;

-- A challenge that is for no ladder. A ladder's are among its edition's facts.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a link remembers it
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,  -- the challenger
    opponent_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    status TEXT NOT NULL CHECK (
        status IN ('open', 'accepted', 'played', 'declined', 'expired', 'cancelled')
    ),
    made_at INTEGER NOT NULL,
    due_at INTEGER NOT NULL,  -- for the answer, and then for the game
    accepted_at INTEGER,
    result_id INTEGER,
    UNIQUE (league_id, number)
) STRICT;
CREATE INDEX challenges_by_player ON challenges (player_id, made_at);
CREATE INDEX challenges_by_opponent ON challenges (opponent_id);
CREATE INDEX challenges_by_result ON challenges (league_id, result_id) WHERE result_id IS NOT NULL;
CREATE INDEX challenges_live ON challenges (league_id) WHERE status IN ('open', 'accepted');

-- The players who have switched challenges off. Merging two players can leave a row twice.
CREATE TABLE challenge_opt_outs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a link remembers it
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT;
CREATE INDEX challenge_opt_outs_by_league ON challenge_opt_outs (league_id);
CREATE INDEX challenge_opt_outs_by_player ON challenge_opt_outs (player_id);

CREATE TABLE challenge_cards (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    edition INTEGER NOT NULL,  -- 0 unless it is a ladder's
    number INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (league_id, edition, number)
) STRICT, WITHOUT ROWID;

-- Queues and their games. They hold accounts, as a member need not be a player yet, and change
-- without a new revision of the league.
CREATE TABLE queues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    facts TEXT NOT NULL,
    is_live INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    posted INTEGER  -- the `post` in its facts that the message was sent for
) STRICT;
CREATE INDEX queues_by_league ON queues (league_id);
CREATE INDEX queues_by_message ON queues (message_id);

CREATE TABLE queue_games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: buttons hold it
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    facts TEXT NOT NULL,
    is_live INTEGER NOT NULL,
    channel_id INTEGER,
    message_id INTEGER,
    posted INTEGER
) STRICT;
CREATE INDEX queue_games_by_league ON queue_games (league_id, is_live);
CREATE INDEX queue_games_by_message ON queue_games (message_id);
CREATE INDEX queue_games_by_age ON queue_games (json_extract(facts, '$.since'));

-- How two players arrange to play a fixture or a challenge. Whether it is still theirs, and still
-- to be played, is worked out when it is read.
CREATE TABLE meetings (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    id INTEGER NOT NULL,
    subject TEXT NOT NULL,  -- like "fixture-3-0-2-1-0" or "challenge-12"
    agreed_for INTEGER,
    remind_at INTEGER,  -- NULL once the reminder is queued
    thread_id INTEGER,
    PRIMARY KEY (league_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX meetings_by_subject ON meetings (league_id, subject);
CREATE INDEX meetings_by_time ON meetings (league_id, agreed_for) WHERE agreed_for IS NOT NULL;
CREATE INDEX meetings_to_remind ON meetings (remind_at) WHERE remind_at IS NOT NULL;
CREATE INDEX meetings_by_thread ON meetings (thread_id) WHERE thread_id IS NOT NULL;
CREATE TABLE meeting_players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a link remembers it
    league_id INTEGER NOT NULL,
    meeting_id INTEGER NOT NULL,
    side INTEGER NOT NULL CHECK (side IN (0, 1)),
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    UNIQUE (league_id, meeting_id, side),
    FOREIGN KEY (league_id, meeting_id) REFERENCES meetings ON DELETE CASCADE
) STRICT;
CREATE INDEX meeting_players_by_player ON meeting_players (player_id);
-- Each offer, acceptance, no-show claim and so on.
CREATE TABLE meeting_steps (
    id INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL,
    meeting_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    side INTEGER,  -- NULL for an organizer
    at INTEGER NOT NULL,
    time1 INTEGER,
    time2 INTEGER,
    time3 INTEGER,
    note TEXT,
    FOREIGN KEY (league_id, meeting_id) REFERENCES meetings ON DELETE CASCADE
) STRICT;
CREATE INDEX meeting_steps_by_meeting ON meeting_steps (league_id, meeting_id);
-- A meeting's latest message to its players and to the organizers, and what each shows.
CREATE TABLE meeting_posts (
    league_id INTEGER NOT NULL,
    meeting_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    step_count INTEGER NOT NULL,
    ending TEXT,
    PRIMARY KEY (league_id, meeting_id, kind),
    FOREIGN KEY (league_id, meeting_id) REFERENCES meetings ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
ALTER TABLE leagues ADD COLUMN fixture_threads INTEGER NOT NULL DEFAULT 0;

-- The time zone in which a member types times.
CREATE TABLE member_zones (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    timezone TEXT NOT NULL,
    PRIMARY KEY (league_id, user_id)
) STRICT, WITHOUT ROWID;
