"""What a noisy neighbour does. Each docstring is its row's name in the table."""

import asyncio
import gzip
import io
import json
import random
import sqlite3
import sys
import time
import zipfile
from contextlib import closing

from bot.files.presets import preset_text
from bot.rules.competitions import entries
from bot.rules.competitions.engine import play
from bot.rules.competitions.kinds.ladder import Ladder
from bot.rules.competitions.kinds.swiss import ChessSwiss
from bot.rules.game import DAY
from tests.bench import made_up
from tests.faults.hosted import ROOT, answer_of
from tests.rules.competitions.league import League
from tests.server import words

LONGEST_WATCH = 40  # seconds


class Neighbour:
    """The second server of a host."""

    def __init__(self, host, watch):
        self.host, self.watch, self.server = host, watch, host.another_server()

    async def fill(self, preset, players, results):
        place = self.server.guild.id, self.server.channel.id
        await made_up.fill(self.host.database, [place], preset, players, results)
        [(self.league,)] = self.host.sql("SELECT max(id) FROM leagues")

    def start_edition(self, what):
        found = self.host.sql("SELECT id FROM players WHERE league_id = ?", self.league)
        rules, began = League(), int(time.time()) - 30 * DAY
        edition = entries.start(rules.open(what), rules.history, [p for (p,) in found], began)
        facts = edition.model_dump_json()
        self.host.sql("INSERT INTO editions VALUES (?, ?, ?)", self.league, edition.id, facts)
        return edition

    def put_games_in(self, fixtures):
        """The first results become those of these fixtures."""
        with closing(sqlite3.connect(self.host.database)) as db, db:
            for number, fixture in enumerate(fixtures, 1):
                key = self.league, number
                db.execute(
                    """UPDATE results SET played_at = unixepoch() - 600 * id,
                       (edition, stage, round, position, title_match) = (?, ?, ?, ?, ?)
                       WHERE league_id = ? AND id = ?""",
                    (*fixture.id, *key),
                )
                db.executemany(
                    "UPDATE participants SET player_id = ? "
                    "WHERE league_id = ? AND result_id = ? AND side = ?",
                    [(player, *key, side) for side, player in enumerate(fixture.players)],
                )

    def crowd_the_games(self):
        self.host.sql(
            "UPDATE results SET played_at = unixepoch() - 3 * 86400 + 17 * id WHERE league_id = ?",
            self.league,
        )

    async def ask(self, command, /, **options):
        asked = await self.server.boss.slash(self.server.channel, command, **options)
        # Words that end so only show progress.
        return await self.watch.until(
            lambda: (answer := answer_of(asked)) and not answer.content.endswith("…") and answer
        )

    async def ask_at_once(self, times, command, /, **options):
        return await asyncio.gather(*(self.ask(command, **options) for _ in range(times)))


def refused(answers):
    count = sum(answer.content.startswith("⚠️") for answer in answers)
    return f"{count} of {len(answers)} refused", count == len(answers)


def answered(answers):
    count = sum(not answer.content.startswith("⚠️") for answer in answers)
    return f"{count} of {len(answers)} answered", count == len(answers)


async def previews(neighbour):
    """six previews of the circuit's rules, on 10,000 games 17 s apart"""
    await neighbour.fill("elo", 2, 10_000)
    neighbour.crowd_the_games()
    yield
    file = "rules.toml", preset_text("circuit").encode()
    yield refused(await neighbour.ask_at_once(6, "league rules", file=file))


async def crowded(neighbour):
    """six /table in a circuit that has stored those games already"""
    await neighbour.fill("circuit", 2, 10_000)
    neighbour.crowd_the_games()
    yield
    yield answered(await neighbour.ask_at_once(6, "table"))


async def clinches(neighbour):
    """six /table in a Raijin Cup of 64 with 8 games left"""
    await neighbour.fill("circuit", 64, 2008)
    fixtures = random.Random(1).sample(play(neighbour.start_edition("raijin"), ()).fixtures, 2008)
    neighbour.put_games_in(fixtures)
    yield
    yield answered(await neighbour.ask_at_once(6, "table"))


async def finish(neighbour):
    """/competition finish on a ladder of 512"""
    await neighbour.fill("elo", 512, 1000)
    neighbour.start_edition([Ladder()])
    yield
    question = await neighbour.ask("competition finish")
    pressed = await neighbour.server.boss.click(question, label="Finish it")
    done = await neighbour.watch.until(
        lambda: (answer := answer_of(pressed)) and words(answer) != words(question) and answer
    )
    yield answered([question, done])


async def swiss(neighbour):
    """/competition next in a Swiss of 512"""
    await neighbour.fill("elo", 512, 256)
    neighbour.put_games_in(play(neighbour.start_edition([ChessSwiss()]), ()).fixtures)
    yield
    answer = await neighbour.ask("competition next")
    yield "round 2 paired", answer.content.startswith("Round 2")


async def xlsx(neighbour):
    """two xlsx files whose 5,000 rows share one 900 KB string"""
    await neighbour.fill("elo", 2, 10)
    file = "results.xlsx", _workbook_with_a_long_string()
    yield
    answers = await neighbour.ask_at_once(2, "league import", file=file)
    yield "both told why", all("characters" in words(each) for each in answers)


def _workbook_with_a_long_string():
    def links(**targets):
        each = (f'<Relationship Id="{k}" Type="x/{k}" Target="{t}"/>' for k, t in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    def row(*strings):
        return "<row>" + "".join(f'<c t="s"><v>{n}</v></c>' for n in strings) + "</row>"

    strings = "".join(f"<si><t>{t}</t></si>" for t in ("winner", "loser", "x" * 900_000, "Bo"))
    parts = {
        "_rels/.rels": links(officeDocument="book.xml"),
        "_rels/book.xml.rels": links(worksheet="sheet.xml", sharedStrings="strings.xml"),
        "book.xml": '<workbook><sheets><sheet name="Games" id="worksheet"/></sheets></workbook>',
        "strings.xml": f"<sst>{strings}</sst>",
        "sheet.xml": f"<worksheet><sheetData>{row(0, 1)}{row(2, 3) * 5000}</sheetData></worksheet>",
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book:
        for name, part in parts.items():
            book.writestr(name, part)
    return packed.getvalue()


def _export():
    return json.loads((ROOT / "tests/files/export-version-1.json").read_bytes())


async def reasons(neighbour):
    """a .json.gz with 150 log reasons of 1 MB"""
    export = _export()
    export["log"] = [
        {**export["log"][0], "revision": n, "reason": "x" * 10**6} for n in range(1, 151)
    ]
    file = "league.json.gz", gzip.compress(json.dumps(export).encode())
    yield
    yield refused([await neighbour.ask("league import", file=file)])


async def stage(neighbour):
    """an export with a double round robin of 256 as its second stage"""
    export = _export()
    export["players"] += [{"id": n, "name": f"P{n}"} for n in range(1000, 1256)]
    stages = [{"kind": "knockout"}, {"kind": "round_robin", "double": True, "size": 256}]
    edition = {"id": 99, "name": "Large", "definition": {"stages": stages}, "status": "started"}
    edition |= {"started_at": 1767225600, "first_stage": 1, "entrants": [*range(1000, 1256)]}
    export["editions"].append(edition)
    yield
    answer = await neighbour.ask("league import", file=("l.json", json.dumps(export).encode()))
    outcome, is_refused = refused([answer])
    yield outcome, is_refused and "64" in answer.content


async def posts(neighbour):
    """1,000 leagues that post at once"""
    host = neighbour.host
    places = [(s.guild.id, s.channel.id) for s in (host.another_server() for _ in range(1000))]
    await made_up.fill(host.database, places, "elo", 25, 100)
    host.sql(
        "INSERT INTO schedules SELECT id, 'day', '09:00', 0, unixepoch() FROM leagues WHERE id > 1"
    )
    yield
    posted, began = 0, time.perf_counter()
    while posted < len(places) and time.perf_counter() - began < LONGEST_WATCH:
        await asyncio.sleep(1)
        posted = sum(bool(host.discord.backend.messages[channel]) for _, channel in places)
    yield f"{posted:,} posted", posted > 0


async def autocomplete(neighbour):
    """autocomplete in a circuit of 200,000 results that is not loaded, and then loading it"""
    await neighbour.fill("circuit", 2000, 200_000)
    yield
    server, times = neighbour.server, []
    for command, option in ("rating", "player"), ("result void", "match"):
        known, began = set(server.env.backend.interactions), time.perf_counter()
        await server.boss.autocomplete(server.channel, command, option, "Player 19")
        (asked,) = (
            each
            for number, each in server.env.backend.interactions.items()
            if number not in known and each.channel_id == server.channel.id
        )
        await neighbour.watch.until(lambda asked=asked: asked.autocomplete_choices)
        times.append(time.perf_counter() - began)
    _, is_loaded = answered([await neighbour.ask("table")])
    yield f"player {times[0]:.2f} s, match {times[1]:.2f} s, of 3 s", is_loaded and max(times) < 3


async def rows(neighbour):
    """`leaguebot table` on 2,000,001 rows"""
    file = neighbour.host.folder / "results.csv"
    file.write_bytes(b"player1,player2,result\n" + b"Ann,Bo,win\n" * 2_000_001)
    yield
    began = time.perf_counter()
    command = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli.main import main; exit(main())", "table", file),
        *("--rules", "elo"),
        cwd=ROOT,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    _, said = await command.communicate()
    yield f"refused in {time.perf_counter() - began:.1f} s", b"2,000,000" in said


ROWS = previews, crowded, clinches, finish, swiss, xlsx, reasons, stage, posts, autocomplete, rows
