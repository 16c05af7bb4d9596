"""The part of the crowd that finds doubles in a queue, and the checks of what became of them."""

import json
import re
from collections import Counter

from simcord.results import ResponseMessage

from tests.faults.hosted import answer_of

BUTTONS = {None: "Join", "ready check": "Ready", "playing": "We won"}
AT_ONCE = 4


class Queuers:
    def __init__(self, hosted, random):
        self.hosted, self.random = hosted, random
        self.members = [hosted.member(f"Queuer{n}") for n in range(10)]
        self.channel = hosted.guild.create_text_channel("pickup")
        self.presses = []  # each a label, a member, their game and the interaction
        self._unanswered = {}  # by member

    async def create_league(self):
        await self.hosted.create("glicko", "Pickup", where=self.channel)
        await self.hosted.run(self.members[0], "queue open", self.channel, size="2v2")

    def give_up_waiting(self):
        self._unanswered.clear()

    async def act(self):
        """Several press at once, so that they race for a game's last places and for its report."""
        if not all(map(answer_of, self._unanswered.values())):
            return
        self._unanswered.clear()
        places, messages = self._places(), self._messages()
        for member in self.random.sample(self.members, len(self.members)):
            game, phase = places.get(member.id, (None, None))
            label = BUTTONS.get(phase)
            message = next((m for m in messages if _has_button(m, label, game)), None)
            if message and len(self._unanswered) < AT_ONCE:
                asked = await member.click(ResponseMessage(self.hosted.env, message), label=label)
                self._unanswered[member] = asked
                self.presses.append((label, member, game, asked))

    def check(self):
        """Gives the figures."""
        games = self._games()
        told = [(*each[:3], answer.content) for each in self.presses if (answer := _yes(each[3]))]
        self._check_joins(games, told)
        for label, member, game, words in told:
            (entry,) = _entries(games[game], member) if game else [None]
            if label == "Ready":
                assert entry["is_ready"], "an acknowledged Ready is lost"
            elif label == "We won":
                number = int(re.match(r"Match #(\d+)", words)[1])
                assert games[game]["match"] == number, f"acknowledged #{number} is lost"
                assert self._winners()[number] == _side(games[game], entry["side"]), "wrong side"
        reported = sorted(game["match"] for game in games.values() if game["match"])
        assert reported == sorted(self._winners()), "a queue's game is reported twice"
        self._check_messages(games)
        return {
            "queue joins acknowledged": sum(label == "Join" for label, *_ in told),
            "queue games filled": len(games),
            "queue games reported, each once": len(reported),
        }

    def _check_joins(self, games, told):
        """A Join is pressed only by a member who is free, so each leads to one place."""
        self._places()
        assert all(len(game["entries"]) == 4 for game in games.values()), "a game is not full"
        assert len(self._waiting()) < 4, "a full queue has made no game"
        placed = Counter(self._waiting())
        for game in games.values():
            # Whoever was ready for a game that fell through went back with the same entry.
            is_off = game["phase"] == "not ready"
            placed.update(e["user_id"] for e in game["entries"] if not (is_off and e["is_ready"]))
        least, most = (
            Counter(member.id for label, member, *_ in each if label == "Join")
            for each in (told, self.presses)
        )
        assert least <= placed, "an acknowledged Join is lost"
        assert placed <= most, "a Join has taken two places"

    def _check_messages(self, games):
        messages = self._messages()
        (queue,) = [each for each in messages if _has_button(each, "Join", None)]
        count = f"**{len(self._waiting())} of 4**"
        assert count in queue.embeds[0]["description"], "the queue's message is stale"
        titles = [each.embeds[0]["title"] for each in messages]
        shown = sum(title in ("Pickup: 2v2", "Pickup: 2v2, ready?") for title in titles)
        assert shown == len(games), "a game's message is lost or repeated"
        for number, game in games.items():
            for phase in "ready check", "playing":
                found = sum(_has_button(each, BUTTONS[phase], number) for each in messages)
                assert found == (game["phase"] == phase), "a game's message is stale"

    def _places(self):
        """Each member's game and what they have to do in it. One query sees one moment."""
        found = []
        for number, text in self.hosted.sql(
            """SELECT NULL, facts FROM queues
               UNION ALL SELECT id, facts FROM queue_games WHERE is_live"""
        ):
            facts = json.loads(text)
            for entry in facts["entries" if number else "waiting"]:
                is_waiting = not number or (facts["phase"] == "ready check" and entry["is_ready"])
                found.append(
                    (entry["user_id"], (number, "waits" if is_waiting else facts["phase"]))
                )
        assert len(dict(found)) == len(found), "a member is in two places"
        return dict(found)

    def _waiting(self):
        ((facts,),) = self.hosted.sql("SELECT facts FROM queues")
        return [entry["user_id"] for entry in json.loads(facts)["waiting"]]

    def _games(self):
        found = self.hosted.sql("SELECT id, facts FROM queue_games")
        return {number: json.loads(facts) for number, facts in found}

    def _winners(self):
        winners = {}
        for number, user_id in self.hosted.sql(
            """SELECT result_id, user_id FROM participants p JOIN players ON players.id = player_id
               WHERE p.league_id = (SELECT league_id FROM queues) AND place = 1"""
        ):
            winners.setdefault(number, set()).add(user_id)
        return winners

    def _messages(self):
        messages = self.hosted.env.backend.messages[self.channel.id].values()
        return [each for each in messages if each.embeds and not each.is_ephemeral]


def _has_button(message, label, game):
    return any(
        button["label"] == label
        and (game is None or button["custom_id"].split(":")[3] == str(game))
        for row in message.components
        for button in row["components"]
    )


def _yes(asked):
    answer = answer_of(asked)
    return answer if answer and not answer.content.startswith("⚠️") else None


def _entries(game, member):
    return [each for each in game["entries"] if each["user_id"] == member.id]


def _side(game, side):
    return {each["user_id"] for each in game["entries"] if each["side"] == side}
