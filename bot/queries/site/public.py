"""A league as the web may see it. Pages are given nothing else, so none can leak the rest."""

from collections.abc import Mapping
from dataclasses import replace

from bot.league.base.snapshot import Snapshot
from bot.league.players.removal import blanker
from bot.rules.competitions.edition import Edition
from bot.rules.once import kept_with_subject
from bot.rules.rosters import Membership
from bot.store.leagues import League
from bot.store.players import Player

HIDDEN_MEMBER = "Hidden member"


@kept_with_subject
def public_snapshot(snapshot: Snapshot) -> Snapshot:
    """The same standings, without Discord ids, reasons, invitations or hidden names."""
    facts = replace(
        snapshot.facts,
        league=_league(snapshot.league),
        players={each.id: _player(snapshot, each) for each in snapshot.players.values()},
        memberships=_memberships(snapshot),
        deductions=[each._replace(reason="") for each in snapshot.facts.deductions],
        editions=_editions(snapshot),
    )
    public = Snapshot(facts, snapshot)
    if facts.editions is snapshot.facts.editions:  # they are slow to work out again
        vars(public)["competitions"] = snapshot.competitions
    return public


def _league(league: League) -> League:
    return league._replace(
        guild_id=0,
        created_by=0,
        channel_id=0,
        posts_channel_id=None,
        organizers_channel_id=None,
        organizer_role_id=None,
    )


def _player(snapshot: Snapshot, player: Player) -> Player:
    name = player.name
    if player.is_name_hidden:
        name = f"Hidden {'team' if snapshot.rules.has_teams else 'player'} {player.id}"
    return Player(player.id, name, None, None, player.is_removed, player.is_name_hidden)


def _memberships(snapshot: Snapshot) -> list[Membership]:
    """Each account is replaced by a number that means nothing outside this league."""
    numbers: dict[int, int] = {}
    spells = []
    for each in snapshot.facts.memberships:
        if not each.is_invitation:
            number = numbers.setdefault(each.user_id, len(numbers) + 1)
            is_hidden = snapshot.rosters.is_name_hidden(each.user_id)
            name = HIDDEN_MEMBER if is_hidden else each.seen_name
            spells.append(each._replace(user_id=number, name=name, seen_name=name))
    return spells


def _editions(snapshot: Snapshot) -> Mapping[int, Edition]:
    """A competition or a series can be named after a player, as in "Ann's challenge"."""
    editions, is_hidden = snapshot.facts.editions, snapshot.rosters.is_name_hidden
    people = [(each.name, each.is_name_hidden) for each in snapshot.players.values()]
    people += [(each.seen_name, is_hidden(each.user_id)) for each in snapshot.facts.memberships]
    hidden = {name for name, hides in people if hides}
    if not (hidden and editions):
        return editions
    blank = blanker(hidden, {name for name, _ in people} - hidden)
    renamed = {}
    for number, each in editions.items():
        series = each.series and each.series.model_copy(update={"name": blank(each.series.name)})
        if (blank(each.name), series) != (each.name, each.series):
            renamed[number] = each.model_copy(update={"name": blank(each.name), "series": series})
    return {**editions, **renamed} if renamed else editions


def depends_on_clock(snapshot: Snapshot) -> bool:
    """Whether anything that is shown can change while the league itself does not."""
    seasons = (each.rules for each in snapshot.by_season.values())
    return bool(snapshot.facts.editions or snapshot.facts.agreed) or any(
        rules.table.hide_after_days or rules.rating.has_deviation or rules.merit or rules.points
        for rules in seasons
    )
