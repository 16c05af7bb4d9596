"""Takes a player off the tables, or out of the record. Their opponents' history stays whole."""

import re
import unicodedata
from collections.abc import Callable, Collection

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.challenges.closing import call_off_all
from bot.league.queue import lobby
from bot.rules.audit import TAG
from bot.rules.errors import Refusal
from bot.store import editions, erasure, links, players
from bot.store.players import Player

ANONYMOUS_NAME = "Former player"
BLANK = "[removed]"
# Scripts from here on, such as Japanese, put no spaces between words.
_UNSPACED = "\u2e80"
_LETTER = rf"[^\W_{_UNSPACED}-\U0010ffff]"
# Words in names that say nothing of who someone is.
_COMMON = {"the", "and", "van", "von", "der", "del", "team", "club", "cup", "player"}


async def set_removed(
    context: LeagueContext, player_id: int, is_removed: bool, reason: str | None
) -> Player:
    async with context.ruling(
        "player remove" if is_removed else "player restore", reason
    ) as change:
        player = enrolment.by_id(change.snapshot, player_id)
        if player.is_removed and is_removed:
            raise Refusal(f"{player.name} is off the tables already. /player restore undoes that.")
        if not player.is_removed and not is_removed:
            raise Refusal(f"{player.name} has not been removed.")
        await players.update(change.db, player.id, is_removed=is_removed)
        if is_removed:
            await call_off_all(change, player.id)
        await lobby.refresh(change.db, change.league_id, change.now)
        change.log(players=[player.id])
        return player._replace(is_removed=is_removed)


async def ask_to_anonymise(context: LeagueContext, player: Player, reason: str | None) -> int:
    context.require_organizer()
    return await context.save_draft("anonymise", [player, reason])


async def anonymise(context: LeagueContext, draft_id: int) -> Player:
    async with context.ruling("player anonymise", silent=True) as change:
        db, league_id = change.db, change.league_id
        await erasure.overwrite_what_is_deleted(db)
        shown, reason = await change.take_draft("anonymise", draft_id)
        player = enrolment.by_id(change.snapshot, shown[0])
        if player != Player(*shown):
            raise Refusal("That player has changed since you were asked. Run /player remove again.")
        identities = [player, *await _drop_links(change, player.id), *_members(change, player.id)]
        accounts = {each.user_id for each in identities if each.user_id}
        blank = await _blank_texts(change, identities, accounts)
        for user_id in accounts:
            await erasure.forget_account(db, league_id, user_id)
            await lobby.erase(db, league_id, user_id, change.now)
        await call_off_all(change, player.id)
        await erasure.forget_player(db, league_id, player.id)
        name = enrolment.free_name(ANONYMOUS_NAME, change.snapshot.by_name)
        await players.put(db, league_id, Player(player.id, name, is_removed=True))
        await enrolment.refresh_open_cards(change, player.id)
        change.log(players=[player.id])
        change.reason = reason and blank(reason)
    if context.actor.user_id in accounts:  # the line just written names them
        async with context.store.write() as db:
            await erasure.forget_account(db, league_id, context.actor.user_id)
    return Player(player.id, name, is_removed=True)


def blanker(names: Collection[str], others: Collection[str]) -> Callable[[str], str]:
    """Blanks names as whole words, in any case, but not inside a tag or another player's name."""
    hidden = {name.casefold(): name for name in _spellings(names, others)}
    kept = [
        other
        for other in others
        if other.casefold() not in hidden and any(name in other.casefold() for name in hidden)
    ]
    longest_first = sorted([*hidden.values(), *kept], key=len, reverse=True)
    pattern = re.compile("|".join([TAG.pattern, *map(_whole, longest_first)]), re.IGNORECASE)
    spared = {other.casefold() for other in kept}
    return lambda text: pattern.sub(
        lambda found: found[0] if found[1] or found[0].casefold() in spared else BLANK, text
    )


def _spellings(names: Collection[str], others: Collection[str]) -> set[str]:
    """People write a name without its accents, or only a first or last name that is unique."""
    shared = _COMMON | {word.casefold() for other in others for word in re.findall(r"\w+", other)}
    words = {word for name in names for word in re.findall(rf"{_LETTER}{{3,}}", name)}
    found = {*names, *(word for word in words if word.casefold() not in shared and word.isalpha())}
    plain = {re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", each)) for each in found}
    return found | {each for each in plain if each.isascii() and each.casefold() not in shared}


def _whole(name: str) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, name[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, name[-1]) else ""
    return before + r"[\s_.-]*".join(map(re.escape, name.split() or [name])) + after


async def _drop_links(change: Change, player: int) -> list[Player]:
    """Gives the players that this one was made of."""
    identities = []
    for link in await links.of_player(change.db, change.league_id, player):
        await links.drop(change.db, change.league_id, link)
        identities += [link.joiner, link.heir, *await _drop_links(change, link.absorbed)]
    return identities


def _members(change: Change, team: int) -> list[Player]:
    """Those who have been on this team alone. Erasing its roster erases them."""
    rosters = change.snapshot.rosters
    return [
        Player(team, each.name, each.user_id, each.seen_name)
        for each in rosters.of_team(team)
        if all(spell.player_id == team for spell in rosters.of_user(each.user_id))
    ]


async def _blank_texts(
    change: Change, identities: list[Player], accounts: set[int]
) -> Callable[[str], str]:
    db, snapshot, player = change.db, change.snapshot, identities[0].id
    names = {name for each in identities for name in (each.name, each.seen_name) if name}
    former = await players.former_names(db, change.league_id)
    names |= {name for name, owner in former if owner == player}
    names |= {form.format(user) for user in accounts for form in ("{}", "<@{}>", "<@!{}>")}
    blank = blanker(names, [each.name for each in snapshot.players.values() if each.id != player])
    await rewrite_texts(change, blank)
    return blank


async def rewrite_texts(change: Change, blank: Callable[[str], str]) -> None:
    """All that people have typed, including the names of competitions and series."""
    await erasure.rewrite_texts(change.db, change.league_id, blank)
    for edition in change.snapshot.facts.editions.values():
        series = edition.series
        if series:
            series = series.model_copy(update={"name": blank(series.name)[:100]})
        if (blank(edition.name), series) != (edition.name, edition.series):
            blanked = edition.changed(name=blank(edition.name), series=series)
            await editions.save(change.db, change.league_id, blanked)
