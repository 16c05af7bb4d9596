"""Turns an organizer's lists of names, pairings and placings into players."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.enrolment import Who
from bot.league.base.name_lists import is_known, split_names, split_pairings, split_placings
from bot.league.base.snapshot import Snapshot
from bot.rules.competitions.amounts import parse_points
from bot.rules.competitions.edition import Placing
from bot.rules.competitions.fixtures import Pairing
from bot.rules.errors import Refusal

# Who each mention or name in a command's options is.
Mentioned = Mapping[str, Who]


class UnknownNames(Refusal):
    """These are neither players nor members, so they could be added as players with no account."""

    def __init__(self, cause: str, names: list[str]) -> None:
        super().__init__(cause)
        self.names = names


def means_everyone(typed: str) -> bool:
    return typed.strip().lower().removeprefix("@") == "everyone"


@dataclass(frozen=True)
class ListReader:
    snapshot: Snapshot
    mentioned: Mentioned
    change: Change | None = None  # with one, members who are new to the league become players

    async def player(self, typed: str) -> int:
        who = self.mentioned.get(typed.strip(), typed.strip())
        player = (
            await enrolment.enrol(self.change, who)
            if self.change
            else enrolment.find(self.snapshot, who)
        )
        if player.is_removed:
            raise Refusal(f"{player.name} has been removed from this league.")
        return player.id

    async def players(self, text: str) -> list[int]:
        return [await self.player(name) for name in split_names(text, self.snapshot.by_name)]

    def require_known(self, text: str, pairings: str = "") -> None:
        """Raises UnknownNames with all of them, where `players` would refuse the first."""
        known = self.snapshot.by_name
        paired = (name for pairs in split_pairings(pairings, known) for p in pairs for name in p)
        typed = dict.fromkeys([*split_names(text, known), *paired])
        people = (self.mentioned.get(name, name) for name in typed)
        names = [who for who in people if isinstance(who, str) and not is_known(who, known)]
        try:
            if names and not self.snapshot.rules.has_teams:
                enrolment.find(self.snapshot, names[0])
        except Refusal as refusal:
            raise UnknownNames(str(refusal), names) from None

    async def pairings(self, text: str) -> list[list[Pairing]]:
        rounds = split_pairings(text, self.snapshot.by_name)
        return [[await self._pair(*pair) for pair in pairs] for pairs in rounds]

    async def placings(self, text: str) -> list[Placing]:
        """Best first. Whoever is given no place has the next one."""
        placings: list[Placing] = []
        for name, place, points in split_placings(text, self.snapshot.by_name):
            place = place or max([len(placings), *(each.place for each in placings)]) + 1
            player = await self.player(name)
            try:
                amount = None if points is None else parse_points(points)
            except ValueError as error:
                raise Refusal(f'In "{name} {points}", {points} {error}.') from None
            placings.append(Placing(player=player, place=place, points=amount))
        return placings

    async def _pair(self, first: str, second: str | None = None) -> Pairing:
        return await self.player(first), await self.player(second) if second else None
