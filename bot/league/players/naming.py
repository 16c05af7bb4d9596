"""Adding players by name, and renaming them."""

from typing import NamedTuple

from bot.files.names import CONTROL, LONGEST_NAME, name_key, tidy
from bot.files.problems import quote
from bot.league.base import enrolment
from bot.league.base.context import LeagueContext
from bot.league.base.enrolment import Who
from bot.league.base.name_lists import Known, is_known, split_new_names
from bot.rules.errors import Refusal
from bot.store import players
from bot.store.players import Player

MOST_AT_ONCE = 200


class Added(NamedTuple):
    new: list[Player]
    known: list[Player]  # those who were in the league already


def names_to_add(text: str, known: Known) -> list[str]:
    names = [tidy(name) for name in split_new_names(text, known)]
    if not names:
        raise Refusal("Give a name, or several with commas between them: Ann, Bo, Cy.")
    if len(names) > MOST_AT_ONCE:
        raise Refusal(f"That is {len(names)} names. Add up to {MOST_AT_ONCE} at a time.")
    return names


async def add(context: LeagueContext, people: list[Who]) -> Added:
    async with context.ruling("player add") as change:
        by_name = dict(change.snapshot.by_name)
        found: dict[int, Player] = {}
        for who in people:
            if isinstance(who, str) and not is_known(who, change.snapshot.by_name):
                name = checked_name(who)
                if name.startswith("@") and name not in ("@everyone", "@here"):
                    raise Refusal(
                        f"I found no member called {quote(name[1:])}. Pick them from the list "
                        "that @ opens, or leave out the @ to add a player with no account."
                    )
                player = by_name.get(name_key(name)) or await players.add(
                    change.db, change.league_id, name
                )
            else:
                player = await enrolment.enrol(change, who)
            found[player.id] = by_name[name_key(player.name)] = player
        known = [player for player in found.values() if player.id in change.snapshot.players]
        new = [player for player in found.values() if player.id not in change.snapshot.players]
        if not new:
            who_is = f"{known[0].name} is" if len(known) == 1 else "They are all"
            advice = " Use /player restore to put them back on the tables." * known[0].is_removed
            raise Refusal(f"{who_is} in {change.snapshot.league.name} already.{advice}")
        change.log(players=[player.id for player in new])
        return Added(new, known)


async def rename(context: LeagueContext, who: Who, typed: str) -> tuple[str, str]:
    """Gives the old name and the new, which no longer follows the member's name in Discord."""
    async with context.ruling("player rename") as change:
        player, name = enrolment.find(change.snapshot, who), checked_name(typed)
        other = change.snapshot.by_name.get(name_key(name), player)
        if other.id != player.id:
            raise Refusal(
                f'There is already a player called "{other.name}". Pick another name; or, if they '
                "are the same person, merge them with /player link."
            )
        await players.rename(change.db, player, name, None)
        await enrolment.refresh_open_cards(change, player.id)
        change.log(players=[player.id], name=player.name)
        return player.name, name


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if not name:
        raise Refusal("A player needs a name that can be seen.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"{quote(name)} is longer than {LONGEST_NAME} characters. Shorten it.")
    if CONTROL.search(name):
        raise Refusal(f"{quote(CONTROL.sub('?', name))} holds a control character. Type it again.")
    if "<@" in name:
        raise Refusal("A name can't hold a mention. Put commas between people: Ann, @Bo, @Cy.")
    return name
