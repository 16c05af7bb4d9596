"""A player's matches and opponents."""

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import timestamp
from bot.queries.lookups import PlayerMatches
from bot.rules.game import DRAW, LOSS, WIN, Game
from bot.rules.merit import merit_of
from bot.rules.ratings.definitions import Fit
from bot.rules.ratings.fit import FittedRatings
from bot.rules.ratings.history import step_at_the_time
from bot.rules.records import records_against
from bot.views import text
from bot.views.message import Message, Page, dotted
from bot.views.ratings.frame import framed
from bot.views.results.card import ruling_note

VERBS = {WIN: "Beat", DRAW: "Drew with", LOSS: "Lost to"}


def matches(snapshot: Snapshot, player: int, history: PlayerMatches, number: int) -> Message:
    page, lines = Page(history.games, number, 8), []
    for game in page.items:
        opponent = text.bold(snapshot, game.opponent_of(player))
        score = text.score(game.score_for(player))
        what = f"{VERBS[game.outcome_for(player)]} {opponent} {score}".strip()
        if game.id in history.void:
            lines.append(f"~~{what}~~ void")
        else:
            lines.append(f"{what}: {_effect(snapshot, player, game)}")
        ruling = history.rulings.get(game.id)
        note = ruling_note(ruling.action, ruling.reason, 60) if ruling else ""
        season = snapshot.season_at(game.moment).number
        past = f"season {season}" if season != snapshot.season.number else ""
        when = timestamp(game.played_at)
        lines.append(text.aside(dotted(f"#{game.id}", when, past, note)))
    return framed(snapshot, player, "matches", lines or ["No confirmed games yet."], page)


def opponents(snapshot: Snapshot, player: int, number: int) -> Message:
    ratings, system = snapshot.standings.ratings, snapshot.rules.rating
    records = records_against(player, ratings.games)
    page = Page(sorted(records, key=lambda each: (-records[each].played, each)), number, 15)
    lines = []
    for opponent in page.items:
        record, cap = records[opponent], ""
        if isinstance(system, Fit) and record.played > system.games_per_pair:
            cap = f"capped: {record.played} games count as {system.games_per_pair}"
        rating = text.rounded(ratings.of(opponent), system.decimals)
        facts = dotted(text.record_in_words(record), cap)
        lines.append(f"{text.bold(snapshot, opponent)} ({rating}): {facts}")
    if lines and isinstance(system, Fit):
        lines.append(
            text.aside(f"Games against one opponent count as {system.games_per_pair} at most.")
        )
    return framed(snapshot, player, "opponents", lines or ["No confirmed games this season."], page)


def _effect(snapshot: Snapshot, player: int, game: Game) -> str:
    standings = snapshot.standings_of(game)
    ratings, rules, decimals = standings.ratings, standings.rules, standings.rules.rating.decimals
    index = ratings.index(game)
    step, notes = ratings.step(index), []
    first_change = text.signed(step_at_the_time(ratings, index, player).change(player), decimals)
    if first_change != text.signed(step.change(player), decimals):
        notes.append(f"{first_change} at the time, then regrouped with a later game")
    if isinstance(ratings, FittedRatings):
        notes.append(f"worth {text.signed(ratings.worths(player)[game], 1)} now")
    if rules.merit and (merit := merit_of(rules.merit, rules.results, step).get(player)):
        notes.append(f"merit {text.trimmed(merit, 2)}")
    return dotted(text.moved(step.before(player), step.after(player), decimals), *notes)
