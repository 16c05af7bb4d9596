"""Seeded leagues of any size."""

import random
import sqlite3
import time
from contextlib import closing

import discord

from bot.league.base.member import Member
from bot.league.base.services import Services
from bot.league.posts.follow_up import before_change
from bot.league.setup import configuration
from bot.rules.game import DAY, DRAW, LOSS, WIN, Duel, Game, Side
from bot.rules.ratings.base import expected_score
from bot.store.database import Store
from tests.bench import titles

SCORES = (3, 0), (3, 1), (3, 2)


def games(players, count, *, first_player=0, draws=True, years=2):
    """Random pairs of players with a hidden strength, spread over the last years."""
    dice = random.Random(players)
    strength = [dice.gauss(0, 150) for _ in range(players)]
    span = years * 365 * DAY
    began, made = int(time.time()) - span - DAY, []
    for number in range(1, count + 1):
        first, second = dice.sample(range(players), 2)
        outcome = WIN if dice.random() < expected_score(strength[first], strength[second]) else LOSS
        score = dice.choice(SCORES)[:: 1 if outcome == WIN else -1]
        if draws and dice.random() < 0.1:
            outcome, score = DRAW, (2, 2)
        pair = first + first_player, second + first_player
        made.append(Game(began + span * number // count, number, Duel(*pair, outcome, score).sides))
    return made


def team_games(players, count, size, *, first_player=0):
    """The same, for two sides of `size` players each that are picked afresh for every game."""
    dice = random.Random(players)
    strength = [dice.gauss(0, 300) for _ in range(players)]
    made = []
    for game in games(players, count):
        picked = dice.sample(range(players), 2 * size)
        sides = [picked[:size], picked[size:]]
        means = [sum(strength[player] for player in side) / size for side in sides]
        places = (1, 2) if dice.random() < expected_score(*means) else (2, 1)
        ids = [tuple(player + first_player for player in side) for side in sides]
        made.append(game._replace(sides=tuple(map(Side, ids, places))))
    return made


def results_file(players, count):
    lines = ["date,player1,player2,score1,score2"]
    for game in games(players, count):
        when = time.strftime("%Y-%m-%d %H:%M", time.gmtime(game.played_at))
        first, second, _, (own, other) = game.duel
        lines.append(f"{when},P{first},P{second},{own},{other}")
    return "\n".join(lines).encode()


async def fill(database, places, preset, players, count, members=(), with_titles=False, size=1):
    """A league in each server and channel. Its first players are the members."""
    store = Store(database)
    await store.open()
    services, boss = (
        Services(store, discord.utils.utcnow, before_change),
        Member(1, "Boss", manages_server=True),
    )
    wanted = (configuration.NewLeague(*place, preset, preset, starts="none") for place in places)
    league_ids = [(await configuration.create(services, boss, new)).league.id for new in wanted]
    await store.close()
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("DELETE FROM outbox")  # as if the bot had been running
        for league_id in league_ids:
            _insert(db, league_id, players, count, members, preset != "club", with_titles, size)


def _insert(db, league_id, players, count, members, draws, with_titles, size):
    (first,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM players").fetchone()
    users = [member.id for member in members] + [None] * (players - len(members))
    db.executemany(
        "INSERT INTO players (id, league_id, name, user_id) VALUES (?, ?, ?, ?)",
        [(first + n, league_id, f"Player {n}", user) for n, user in enumerate(users)],
    )
    if size > 1:
        played = team_games(players, count, size, first_player=first)
    else:
        played = games(players, count, first_player=first, draws=draws)
    if with_titles:
        ids = list(range(first, first + players))
        editions, own = titles.editions(ids[: len(members)], ids[len(members) :])
        rows = [(league_id, each.id, each.model_dump_json()) for each in editions]
        db.executemany("INSERT INTO editions VALUES (?, ?, ?)", rows)
        mixed = [*random.Random(1).sample(played, count - len(own)), *own]
        mixed.sort(key=lambda game: game.played_at)
        played = [game._replace(id=number) for number, game in enumerate(mixed, 1)]
    insert_games(db, league_id, played)


def insert_games(db, league_id, played):
    db.executemany(
        """INSERT INTO results (league_id, id, state, source, played_at, reported_at, revision,
               edition, stage, round, position, title_match)
           VALUES (?1, ?2, 'confirmed', 'organizer', ?3, ?3, 1, ?4, ?5, ?6, ?7, ?8)""",
        [(league_id, game.id, game.played_at, *(game.fixture_id or [None] * 5)) for game in played],
    )
    db.executemany(
        "INSERT INTO participants VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)",
        [
            (league_id, game.id, side, seat, player, place, score)
            for game in played
            for side, (lineup, place, score, *_) in enumerate(game.sides)
            for seat, player in enumerate(lineup)
        ],
    )
    db.execute("UPDATE leagues SET last_result = ? WHERE id = ?", (played[-1].id, league_id))
