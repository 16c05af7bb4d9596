"""Members who keep a bot busy, and remember what they did and what they were told."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

import discord
from simcord.backend.models import Overwrite
from simcord.results import ResponseMessage

from tests.faults.challengers import Challengers
from tests.faults.groups import Groups
from tests.faults.hosted import answer_of
from tests.faults.queuers import Queuers
from tests.server import CROSS, TICK, labels, words

IMPORT_SIZES = 30, 30, 2500
ANOTHER = "Another game"


@dataclass(eq=False)
class Report:
    """Each has a winning score of its own, by which it can be found anywhere."""

    winner: object
    loser: object
    asked: object  # its answer may be a question, which the button turns into the real answer
    reaction: str | None = None
    is_seen: bool = False
    is_another_game: bool = False
    cancelling: object = None

    @property
    def is_questioned(self):
        answer = answer_of(self.asked)
        return bool(answer) and ANOTHER in labels(answer)


@dataclass
class Upload:
    rows: int
    asked: object  # its answer is the preview, and then whatever the button turns that into
    is_pressed: bool = False

    @property
    def is_acknowledged(self):
        answer = answer_of(self.asked)
        return bool(answer) and "Imported" in words(answer)


class Crowd:
    """Duels go to the Event league, doubles and pods to Groups, and files to the Archive."""

    def __init__(self, hosted, random):
        self.hosted, self.random = hosted, random
        self.players = [hosted.ann, hosted.bo, hosted.cy, hosted.di]
        self.players += map(hosted.member, ("Ed", "Flo", "Gus", "Hal"))
        self.archive = hosted.guild.create_text_channel("archive")
        guests = map(hosted.member, ("Ivy", "Jo", "Kit", "Lu"))
        self.groups = Groups(hosted, random, [*self.players, *guests])
        self.queuers = Queuers(hosted, random)
        self.challengers = Challengers(hosted, random)
        self.reports = {}  # by score
        self.uploads = []
        self.posts = []
        self._uploading = self._posting = None
        self._waiting = []
        self._unanswered = []  # reports that the bot may yet ask about
        self._cancelled = set()  # scores

    async def create_leagues(self):
        hosted, backend = self.hosted, self.hosted.env.backend
        # Without pictures, the live table can be read.
        no_pictures = discord.Permissions(attach_files=True).value
        for channel in hosted.channel, self.groups.channel:
            backend.set_overwrite(channel.id, Overwrite(backend.bot_user.id, 1, 0, no_pictures))
        await hosted.create("elo-event", "Event", starts="yesterday", ends="2199-01-01")
        await hosted.run(hosted.boss, "league schedule", live=True)
        await hosted.create("elo", "Archive", where=self.archive)
        await self.groups.create_league()
        await self.queuers.create_league()
        await self.challengers.create_league()

    async def act(self):
        """People wait for a slow bot, so that only a few reports are ever under way."""
        self._waiting = [asked for asked in self._waiting if not answer_of(asked)]
        has_room = len(self._waiting) < 3
        weights = {
            self.report: 3 * has_room,
            self.report_group: 2 * has_room,
            self.queuers.act: 2,
            self.challengers.act: 4,
            self.answer: 3,
            self.react: 3,
            self.cancel: 1,
            self.post: 0.5,
            self.upload: 2,
        }
        await self.random.choices([*weights], weights.values())[0]()

    def give_up_waiting(self):
        """The bot has been killed, so what it has not answered it never will."""
        self._posting, self._waiting = None, []
        self.groups.life += 1
        self.queuers.give_up_waiting()
        self.challengers.give_up_waiting()
        # Whoever still sees the question presses again, though the first press may have counted.
        self._unanswered = [each for each in self.reports.values() if each.is_questioned]
        self._cancelled = {s for s in self._cancelled if answer_of(self.reports[s].cancelling)}
        # A preview's button still works after a restart.
        if self._uploading and (self._uploading.is_pressed or not self._button()):
            self._uploading = None

    async def report(self):
        (winner, loser), score = self.random.sample(self.players, 2), len(self.reports) + 1
        asked = await winner.slash(
            self.hosted.channel, "report", opponent=loser, result="win", score=f"{score}-0"
        )
        self.reports[score] = Report(winner, loser, asked)
        self._waiting.append(asked)
        self._unanswered.append(self.reports[score])

    async def report_group(self):
        self._waiting.append(await self.groups.report())

    async def answer(self):
        """The bot asks whether a report repeats an earlier one of the pair. None does."""
        for report in [each for each in self._unanswered if answer_of(each.asked)]:
            self._unanswered.remove(report)
            if report.is_questioned:
                report.is_another_game = True
                await report.winner.click(answer_of(report.asked), label=ANOTHER)

    async def react(self):
        await self.groups.react()
        for score, card in self.cards():
            if not (report := self.reports[score]).is_seen:
                report.is_seen = True
                report.reaction = self.random.choices((TICK, CROSS, None), (18, 1, 1))[0]
                if report.reaction:
                    await report.loser.react(
                        ResponseMessage(self.hosted.env, card), report.reaction
                    )

    async def cancel(self):
        """A reporter gives in to a dispute, so its notice has to be edited."""
        for score, notice in self.notices():
            if score not in self._cancelled:
                report = self.reports[score]
                number = int(re.search(r"match #(\d+)", notice.content)[1])
                report.cancelling = await report.winner.slash(
                    self.hosted.channel, "cancel", match=number
                )
                self._cancelled.add(score)
                return

    async def post(self):
        # One at a time: a table asked for while another waits to be sent is rightly the same post.
        if self._posting and not answer_of(self._posting):
            return
        if not self.hosted.sql("SELECT 1 FROM outbox WHERE kind = 'table'"):
            self._posting = await self.hosted.boss.slash(self.archive, "league post")
            self.posts.append(self._posting)

    async def upload(self):
        boss, upload = self.hosted.boss, self._uploading
        if upload is None:
            rows = self.random.choice(IMPORT_SIZES)
            file = f"{len(self.uploads)}.csv", _results_file(len(self.uploads), rows)
            self._uploading = Upload(
                rows, await boss.slash(self.archive, "league import", file=file)
            )
            self.uploads.append(self._uploading)
        elif upload.is_acknowledged:
            self._uploading = None
        elif not upload.is_pressed and (label := self._button()):
            upload.is_pressed = True
            await boss.click(answer_of(upload.asked), label=label)

    def _button(self):
        answer = answer_of(self._uploading.asked)
        return answer and next((each for each in labels(answer) if each.startswith("Import")), None)

    def cards(self):
        """With their scores, straight from the backend, which is much the quickest."""
        for message in self.public(self.hosted.channel):
            if message.embeds and message.embeds[0]["title"].startswith("Match #"):
                yield _score_in(message.embeds[0]["description"]), message

    def notices(self):
        """Those about disputes, open or settled, with their scores."""
        for message in self.public(self.hosted.channel):
            if message.content.startswith(("Organizers", "Nothing more is needed")):
                yield _score_in(message.content), message

    def public(self, channel):
        messages = self.hosted.env.backend.messages[channel.id].values()
        return [message for message in messages if not message.is_ephemeral]


def _score_in(text):
    return int(re.search(r"(\d+)[-–]0\b", text)[1])


def _results_file(number, rows):
    lines = ["date,player1,player2,score1,score2"]
    for row in range(rows):
        day = date(2010, 1, 1) + timedelta(days=row)
        lines.append(f"{day},Home {number},Away {number},{row + 1},0")
    return "\n".join(lines).encode()
