"""Lists of players, pairings and placings, as an organizer types them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.files.names import name_key
from bot.league import roster
from bot.league.change import Change
from bot.league.roster import Who
from bot.rules.competitions.amounts import parse_points
from bot.rules.competitions.edition import Pairing, Placing
from bot.rules.errors import Refusal

MENTION = r"<@!?\d{1,20}>"
_POINTS = r"[\d¼-¾⅐-⅞]"
# A mention and any points after it, where the next mention follows, perhaps after its place.
_BEFORE_MENTION = re.compile(
    rf"({MENTION}(?:[ =]+{_POINTS}[^\s<,;]*(?<![.)])(?=[ <]))?) *(?=(?:\d+[.)] *)?<@)"
)

# Who each mention in a command's options is.
Mentioned = Mapping[str, Who]


@dataclass(frozen=True)
class Lists:
    change: Change
    mentioned: Mentioned

    async def player(self, typed: str) -> int:
        typed = typed.strip()
        player = await roster.enrol(self.change, self.mentioned.get(typed, typed))
        if player.is_removed:
            raise Refusal(f"{player.name} has been removed from this league.")
        return player.id

    async def players(self, text: str) -> list[int]:
        """Like "Ann, Bo, @Cy"."""
        return [await self.player(name) for name in self._split(text)]

    async def pairings(self, text: str) -> list[list[Pairing]]:
        """Like "Ann v Bo, Cy v bye; Ann v Cy", with semicolons between rounds."""
        rounds = [each.split(",") for each in text.split(";") if each.strip()]
        return [[await self._pair(pair) for pair in pairs if pair.strip()] for pairs in rounds]

    async def placings(self, text: str) -> list[Placing]:
        """Like "Ann 32, Bo 13, 3. Cy, 3. Di": best first, with a place and points where wanted."""
        placings: list[Placing] = []
        for part in self._split(text):
            place = max([len(placings), *(each.place for each in placings)]) + 1
            name, points = part, None
            if not self._is_name(name) and (
                found := re.fullmatch(r"([1-9]\d{0,3})[.)] *(.+)", name)
            ):
                place, name = int(found[1]), found[2]
            if not self._is_name(name) and (
                found := re.fullmatch(rf"(.+)[ =]({_POINTS}\S*)", name)
            ):
                name, points = found[1].rstrip(" =:"), found[2]
            player = await self.player(name)
            try:
                amount = None if points is None else parse_points(points)
            except ValueError as error:
                raise Refusal(f'In "{part}", {points} {error}.') from None
            placings.append(Placing(player=player, place=place, points=amount))
        return placings

    async def _pair(self, text: str) -> Pairing:
        sides = re.split(r"\s+(?:vs?\.?|[-–])\s+", text.strip(), flags=re.IGNORECASE)
        named = [side for side in sides if side.lower() != "bye"]
        if len(sides) != 2 or not named:
            raise Refusal(f'Write "{text.strip()}" like Ann v Bo, or Ann v bye.')
        return await self.player(named[0]), await self.player(named[1]) if named[1:] else None

    def _split(self, text: str) -> list[str]:
        """At commas, except the one in a name such as "Smith, Ann". Mentions need none."""
        text = _BEFORE_MENTION.sub(r"\1,", text)
        parts: list[str] = []
        for part in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
            if parts and self._is_name(f"{parts[-1]}, {part}"):
                parts[-1] += f", {part}"
            else:
                parts.append(part)
        return parts

    def _is_name(self, text: str) -> bool:
        return name_key(text) in self.change.snapshot.by_name
