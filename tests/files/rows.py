"""A file's games in forms that are easy to compare."""

from collections import namedtuple
from dataclasses import replace

from bot.files.results import read_results
from bot.rules.game import Game

DuelRow = namedtuple("DuelRow", "line played_at first second outcome score edition has_time")


def as_duels(file):
    rows = [
        DuelRow(*row[:2], *row.names, *Game(0, 0, row.sides).duel[2:], row.edition, row.has_time)
        for row in file.rows
    ]
    return replace(file, rows=rows)


def read_duels(data, options):
    return as_duels(read_results(data, options))
