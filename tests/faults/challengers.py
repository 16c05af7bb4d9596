"""The part of the crowd that makes challenges, and the checks of what became of them."""

import json
import re
from collections import Counter

from simcord.results import ResponseMessage

from tests.faults.hosted import answer_of

CARD = re.compile(r"⚔️ \*\*(\w+)\*\* challenge. (?:<@(\d+)>|\*\*(\w+)\*\*)")
LIVE = "waiting", "open", "accepted"


class Challengers:
    """Climbers are on a ladder, and the friends play friendlies."""

    def __init__(self, hosted, random):
        self.hosted, self.random = hosted, random
        self.climbers = [f"Climber{n}" for n in range(5)]
        self.friends = [f"Friend{n}" for n in range(3)]
        self.members = {name: hosted.member(name) for name in (*self.climbers, *self.friends)}
        self.names = {member.id: name for name, member in self.members.items()}
        self.channel = hosted.guild.create_text_channel("challenges")
        self.actions = []  # each a verb, the pair and the interaction
        self._asked = None

    async def create_league(self):
        hosted, seeds = self.hosted, " ".join(self.members[n].mention for n in self.climbers)
        await hosted.create("elo", "Challenges", where=self.channel)
        for command, options in (
            ("open", {"name": "Rungs", "format": "challenge ladder"}),
            ("ladder", {"rematch_days": 0}),
            ("start", {"seeds": seeds}),
        ):
            await hosted.run(hosted.boss, f"competition {command}", self.channel, **options)

    def give_up_waiting(self):
        self._asked = None

    async def act(self):
        if self._asked and not answer_of(self._asked):
            return
        cards = [each for each in self._cards() if each[1] in ("open", "accepted")]
        if self.random.random() < 1 / (1 + len(cards)):
            group = self.random.choice((self.climbers, self.climbers, self.friends))
            verb, pair = "challenge", tuple(self.random.sample(group, 2))
            own, other = map(self.members.get, pair)
            self._asked = await own.slash(self.channel, "challenge", opponent=other)
        else:
            pair, status, card = self.random.choice(cards)
            own, other = map(self.members.get, pair)
            verb = "accept" if status == "open" else "play"
            if verb == "accept":
                message = ResponseMessage(self.hosted.env, card)
                self._asked = await other.click(message, label="Accept")
            else:
                game = {"player": own.mention, "opponent": other.mention}
                game["result"] = self.random.choice(("win", "loss"))
                self._asked = await self.hosted.boss.slash(self.channel, "result add", **game)
        self.actions.append((verb, pair, self._asked))

    def check(self):
        """Gives the figures."""
        stored = [*self._friendlies(), *self._on_ladder()]
        shown = Counter((pair, status) for pair, status, _ in self._cards())
        assert shown == Counter(each[:2] for each in stored), "a card is lost, repeated or stale"
        live = Counter(frozenset(pair) for pair, status, _ in stored if status in LIVE)
        assert max(live.values(), default=1) == 1, "a pair has two challenges at once"
        for verb, done in (
            ("challenge", Counter(pair for pair, *_ in stored)),
            ("accept", Counter(pair for pair, _, is_accepted in stored if is_accepted)),
        ):
            tried = [(pair, asked) for each, pair, asked in self.actions if each == verb]
            told = Counter(pair for pair, asked in tried if _is_acknowledged(asked))
            assert told <= done, f"an acknowledged {verb} is lost"
        made = Counter(pair for verb, pair, _ in self.actions if verb == "challenge")
        assert Counter(pair for pair, *_ in stored) <= made, "a challenge is stored twice"
        return {
            "challenges stored, each with one true card": len(stored),
            "challenges played": sum(status == "played" for _, status, _ in stored),
        }

    def _friendlies(self):
        for own, other, status, accepted_at in self.hosted.sql(
            """SELECT p.name, o.name, status, accepted_at FROM challenges, players p, players o
               WHERE (p.id, o.id) = (player_id, opponent_id)"""
        ):
            yield (own, other), status, accepted_at is not None

    def _on_ladder(self):
        sql = self.hosted.sql
        ((league, facts),) = sql("SELECT league_id, facts FROM editions")
        names = dict(sql("SELECT id, name FROM players WHERE league_id = ?", league))
        played = sql("SELECT round FROM results WHERE league_id = ? AND edition", league)
        assert len(set(played)) == len(played), "a challenge has two results"
        for number, each in enumerate(json.loads(facts)["ladder"]["challenges"], 1):
            status = "played" if (number,) in played else each["step"]
            pair = names[each["challenger"]], names[each["opponent"]]
            yield pair, status, each["step"] == "accepted"

    def _cards(self):
        """Each with its pair and the status that it shows."""
        found = []
        for message in self.hosted.env.backend.messages[self.channel.id].values():
            if (named := CARD.match(message.content)) and not message.is_ephemeral:
                pair = named[1], named[3] or self.names[int(named[2])]
                found.append((pair, message.embeds[0]["title"].split()[-1], message))
        return found


def _is_acknowledged(asked):
    answer = answer_of(asked)
    return bool(answer) and not answer.content.startswith("⚠️")
