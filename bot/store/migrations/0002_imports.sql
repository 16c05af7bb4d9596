-- The zone in which the file's days were read; NULL if it had no dates.
ALTER TABLE imports ADD COLUMN timezone TEXT;
CREATE INDEX results_by_import ON results (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX players_by_import ON players (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX adjustments_by_import ON adjustments (import_id) WHERE import_id IS NOT NULL;

-- The file behind a preview. Discord's link to an attachment expires.
CREATE TABLE import_files (
    draft_id INTEGER PRIMARY KEY REFERENCES drafts ON DELETE CASCADE,
    data BLOB NOT NULL
) STRICT;
