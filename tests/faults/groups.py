"""The part of the crowd that plays doubles and pods, and agrees to them one player at a time."""

import re
from dataclasses import dataclass, field

from simcord.results import ResponseMessage

from tests.faults.hosted import answer_to
from tests.server import CROSS, TICK, labels


@dataclass(eq=False)
class GroupGame:
    """Each has a note of its own, by which it can be found anywhere."""

    sides: list  # the best first, and the reporter first of all
    asked: object
    to_come: list  # reactions, each a player and an emoji
    given: list = field(default_factory=list)
    lives: set = field(default_factory=set)  # of the bot, in which someone agreed

    @property
    def agreers(self):
        return {player for player, emoji in self.given if emoji == TICK}

    @property
    def state(self):
        """Doubles need one opponent, and a pod two other players. A ❌ only ever comes first."""
        if any(emoji == CROSS for _, emoji in self.given):
            return "disputed"
        agreed = sum(not self.agreers.isdisjoint(side) for side in self.sides[1:])
        return "confirmed" if agreed >= len(self.sides) // 2 else "pending"


class Groups:
    def __init__(self, hosted, random, players):
        self.hosted, self.random, self.players = hosted, random, players
        self.channel = hosted.guild.create_text_channel("groups")
        self.games = []
        self.life = 0
        self._line_ups = set()

    async def create_league(self):
        hosted, here = self.hosted, self.channel
        await hosted.create("elo", "Groups", where=here)
        preview = await hosted.run(hosted.boss, "league rules", here, sides=4, side_size=2)
        await answer_to(await hosted.boss.click(preview, label=labels(preview)[0]))
        await hosted.run(hosted.boss, "league schedule", here, live=True)

    async def report(self):
        """Gives the command, which the bot has yet to answer."""
        sides = self._new_line_up()
        reporter, *others = (player for side in sides for player in side)
        order = ", ".join(" + ".join(player.mention for player in side) for side in sides)
        asked = await reporter.slash(
            self.channel, "placings", order=order, note=f"game {len(self.games)}"
        )
        # In doubles the partner is first, whose ✅ is not enough.
        emojis = self.random.choices(([TICK, TICK], [TICK], [CROSS, TICK, TICK]), (8, 1, 1))[0]
        self.games.append(GroupGame(sides, asked, list(zip(others, emojis, strict=False))))
        return asked

    async def react(self):
        """Some games get their next reaction, so that kills fall between two of them."""
        for game, card in self.cards():
            if card.embeds[0]["title"].endswith("confirmed"):
                assert game.state == "confirmed", f"counted before its quorum: {card.embeds}"
            if game.to_come and self.random.random() < 0.4:
                message = ResponseMessage(self.hosted.env, card)
                # An agreement that the card shows must last without the reaction to recall it.
                for player in game.agreers & self.ticked(card):
                    await player.unreact(message, TICK)
                player, emoji = game.to_come.pop(0)
                game.given.append((player, emoji))
                game.lives.add(self.life)
                await player.react(message, emoji)

    def cards(self):
        for message in list(self.hosted.env.backend.messages[self.channel.id].values()):
            is_public = message.embeds and not message.is_ephemeral
            if is_public and message.embeds[0]["title"].startswith("Match #"):
                number = re.search(r"📝 game (\d+)", message.embeds[0]["description"])[1]
                yield self.games[int(number)], message

    def ticked(self, card):
        said = card.embeds[0]["description"]
        return {each for each in self.players if f"{each.user.global_name} {TICK}" in said}

    def _new_line_up(self):
        """One that has not played yet, so that the bot has no repeat to ask about."""
        while True:
            four = self.random.sample(self.players, 4)
            sides = self.random.choice(([four[:2], four[2:]], [[each] for each in four]))
            if (line_up := frozenset(map(frozenset, sides))) not in self._line_ups:
                self._line_ups.add(line_up)
                return sides
