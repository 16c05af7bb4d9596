"""Confirmations in the largest double elimination, timed on the real bot."""

import random
import sqlite3
import time
from contextlib import closing

from bot.rules.competitions.definitions import Format
from bot.rules.competitions.edition import Edition, Status
from bot.rules.competitions.engine import play
from bot.rules.competitions.kinds.double_elimination import DoubleElimination
from bot.rules.game import HOUR, WIN, Duel, Game
from tests.bench import made_up
from tests.bench.figures import percentile, row, spread
from tests.bench.in_use import timed_host

ENTRANTS, OLDER_RESULTS, TIMED = 512, 20_000, 100


async def double_elimination():
    """The last ties are timed, as they have the most results to replay."""
    async with timed_host() as (host, watch):
        places = [(host.guild.id, host.channel.id)]
        await made_up.fill(host.database, places, "elo", 1000, OLDER_RESULTS)
        players = host.sql("SELECT id FROM players ORDER BY id")[:ENTRANTS]
        edition, games = _played_out(tuple(player for (player,) in players))
        playing = {player for game in games[-TIMED:] for player in game.players}
        member = {player: host.member(f"Member {player}") for player in playing}
        _store(host.database, edition, games[:-TIMED], member)
        await host.start()
        await watch.command(host.boss, "fixtures")
        confirming, floor = [], []
        for game in games[-TIMED:]:
            winner, loser = (member[player] for player in game.players)
            confirming.append((await watch.game(winner, loser))[1])
            await host.delivered()
            floor.append(await watch.command(winner, "help"))
        assert host.sql("SELECT count(*) FROM results WHERE edition = 1") == [(len(games),)]
        work = f"✅ to edited card, double elimination of {ENTRANTS}"
        is_met = percentile(confirming, 0.99) < 0.1
        row(work, spread(confirming), f"/help {spread(floor)}", "100 ms", is_met)


def _played_out(entrants):
    began = int(time.time()) - 12 * HOUR
    edition = Edition(
        id=1,
        name="Major",
        definition=Format(stages=[DoubleElimination(wins_needed=3)]),
        status=Status.STARTED,
        started_at=began,
        entered_at=began,
        entrants=entrants,
        revised_from=0,
    )
    dice, games, winners = random.Random(1), [], {}
    while fixtures := play(edition, tuple(games)).open_fixtures():
        for fixture in fixtures:
            # The same player wins and reports a rematch, or the bot would ask if it is a repeat.
            pair = frozenset(fixture.players)
            order = winners[pair] if pair in winners else dice.sample(fixture.players, 2)
            winners[pair], number = order, len(games) + 1
            sides = Duel(*order, WIN, (3, 1)).sides
            games.append(Game(began + number, OLDER_RESULTS + number, sides, fixture.id))
    return edition, games


def _store(database, edition, games, member):
    with closing(sqlite3.connect(database)) as db, db:
        (league_id,) = db.execute("SELECT id FROM leagues").fetchone()
        values = league_id, edition.id, edition.model_dump_json()
        db.execute("INSERT INTO editions VALUES (?, ?, ?)", values)
        accounts = [(each.id, player) for player, each in member.items()]
        db.executemany("UPDATE players SET user_id = ? WHERE id = ?", accounts)
        made_up.insert_games(db, league_id, games)
