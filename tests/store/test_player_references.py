"""Reads the schema, and fails on a column that merging, erasure or the export does not know."""

from bot.files.exports.records import SECTIONS
from bot.store import erasure, exports, player_references

# The columns that name players in another way than a player_id which `OWNED` lists.
MERGED_IN_CODE = {
    "participants.player_id",
    "results.sides",  # by a trigger
    "audit.params",
    "posted_tables.ranks",
    "editions.facts",
    "claims.player_id",
    "challenges.opponent_id",
    "announced.value",  # worked out again
}
NOT_MERGED = {
    # The past, as it was.
    *("result_revisions.counted_before", "adjustment_moves.player_before"),
    *("links.player_id", "links.facts"),
    # Checked against the league when they are used.
    *("drafts.payload", "outbox.subject", "announced.key"),
}
NOT_EXPORTED = {"claims", "links", "adjustment_moves", "announced", "drafts", "outbox"}

# The text and accounts that erasure reaches in another way than through `TYPED_TEXTS`.
ERASED_IN_CODE = {
    *("players.seen_name", "players.user_id", "former_names.name", "editions.facts"),
    *("audit.params", "audit.user_id", "claims.user_id", "claims.user_name", "links.facts"),
    *("drafts.user_id", "drafts.payload", "proofs.user_id"),
    *("memberships.user_id", "memberships.name", "memberships.seen_name"),
    *("queues.facts", "queue_games.facts"),
    *("member_zones.user_id", "member_zones.timezone"),
    "role_grants.user_id",  # until the role has been taken away
}
# Text that names no person and holds no player's id.
IMPERSONAL = {
    *("leagues.name", "leagues.preset", "leagues.timezone", "imports.timezone"),
    *("rules_versions.toml", "title_roles.title", "schedules.every", "schedules.at"),
    *("adjustments.merit", "deductions.amount", "statements.placings", "meta.key", "meta.value"),
    *("results.card_digest", "live_tables.digest", "live_tables.subject", "outbox.problem"),
    *("challenges.status", "meetings.subject", "meeting_posts.ending"),
    *("leagues.site_access", "leagues.site_address"),
    *("audit.action", "results.state", "results.source", "imports.state", "claims.state"),
}


def columns(database, condition):
    found = database.sql(
        f"""SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND ({condition})"""
    )
    return {name for (name,) in found}


def player_ids(database):
    """Whether or not they are declared as foreign keys."""
    keys = """SELECT "from" FROM pragma_foreign_key_list(t.name) WHERE "table" = 'players'"""
    return columns(database, f"c.name LIKE '%player%' OR c.name IN ({keys})")


def test_merging_and_unmerging_know_every_player_id(database):
    owned = {f"{table}.player_id" for table in player_references.OWNED}
    assert player_ids(database) - MERGED_IN_CODE - NOT_MERGED == owned


def test_the_export_holds_and_renumbers_every_player_id(database):
    exported = {
        f"{table}.{field}"
        for section, (table, _, _) in exports.SOURCES.items()
        for field in ("player_id", "opponent_id")  # the fields that an import renumbers
        if field in SECTIONS[section]._fields
    }
    kept = {each for each in player_ids(database) if each.split(".")[0] not in NOT_EXPORTED}
    assert kept == exported | {"participants.player_id"}


def test_every_text_and_account_is_erased_merged_or_impersonal(database):
    """JSON is text too, so a new column of it must be sorted into one of the lists above."""
    found = columns(database, "c.type = 'TEXT' AND c.name != 'kind' OR c.name LIKE '%user%'")
    blanked = {f"{table}.{column}" for table, _, column, _ in erasure.TYPED_TEXTS}
    known = blanked | ERASED_IN_CODE | MERGED_IN_CODE | NOT_MERGED | IMPERSONAL
    assert found == known - player_ids(database)
