"""A player's matches and opponents."""

from bot.league.base.timestamps import timestamp
from bot.queries.base import LeagueInfo
from bot.queries.paging import Page
from bot.queries.ratings.matches import MatchEffect, Opponent, PlayerMatch
from bot.queries.ratings.player import Profile
from bot.rules.game import DRAW, LOSS, WIN, Game
from bot.rules.ratings.working import PlayerWorking
from bot.rules.records import Record
from bot.views import text
from bot.views.competitions.wording import ordinal
from bot.views.message import Message, dotted
from bot.views.ratings.frame import framed
from bot.views.ratings.systems.weights import sum_line
from bot.views.results.card import ruling_note

MATCHES_PER_PAGE = 8
OPPONENTS_PER_PAGE = 15
MOST_NAMED = 3
NOTES_ROOM = 900  # on one page
NAME_WIDTH = 16
VERBS = {WIN: "Beat", DRAW: "Drew with", LOSS: "Lost to"}


def matches_tab(profile: Profile, page: Page[PlayerMatch]) -> Message:
    lines = []
    notes = sum(bool(each.note) + bool(each.dispute_notes) for each in page.items)
    note_width = NOTES_ROOM // max(1, notes)
    for game, season, effect, ruling, note, dispute_notes in page.items:
        result = _result(profile, game)
        lines.append(f"{result}: {_effect(effect)}" if effect else f"~~{result}~~ void")
        if effect and effect.working:
            lines.append(_working(effect.working))
        if note:
            lines.append(f"📝 {text.note(note, note_width)}")
        if dispute_notes:
            lines.append(f"📝 In a dispute, {text.note(dispute_notes, note_width)}")
        ruled = ruling_note(ruling.action, ruling.reason, 60) if ruling else ""
        past = f"season {season}" if season != profile.info.season.number else ""
        lines.append(text.aside(dotted(f"#{game.id}", timestamp(game.played_at), past, ruled)))
    if any(each.effect and each.effect.working for each in page.items):
        lines += ["", text.aside("Each sum is weight × (score − expected). /rules explains.")]
    return framed(profile, "matches", lines or ["No confirmed games yet."], page)


def opponents_tab(profile: Profile, opponents: list[Opponent], number: int) -> Message:
    page, lines = Page(opponents, number, OPPONENTS_PER_PAGE), []
    cap, decimals = profile.info.rules.rating.pair_cap, profile.info.rules.rating.decimals
    for opponent, rating, record, is_provisional, has_met_in_a_field in page.items:
        facts = head_to_head(record, has_met_in_a_field)
        if cap and record.played > cap:
            facts = dotted(facts, f"capped: {record.played} games count as {cap}")
        who = text.bold(profile.info, opponent)
        lines.append(f"{who} ({text.rating(rating, decimals, is_provisional)}): {facts}")
    if lines and cap:
        lines.append(text.aside(f"Games against one opponent count as {cap} at most."))
    return framed(profile, "opponents", lines or ["No confirmed games this season."], page)


def head_to_head(record: Record, has_met_in_a_field: bool) -> str:
    """In a game of several sides, finishing ahead of someone need not be a win."""
    if not has_met_in_a_field:
        return text.record_in_words(record)
    level = f", {record.draws} level" if record.draws else ""
    return f"{record.wins} ahead{level}, {record.losses} behind"


def _result(profile: Profile, game: Game) -> str:
    """Like "Lost to **Bo** 1-3", or "2nd of 4 with **Bo** against **Cy**, **Di** and 4 more"."""
    info, own = profile.info, game.side_of(profile.player)
    others = sorted((side for side in game.sides if side is not own), key=lambda side: side.place)
    opponents = [player for side in others for player in side.players]
    partners = [player for player in own.players if player != profile.player]
    against = text.bold(info, opponents[0]) if len(game.players) == 2 else _few(info, opponents)
    beside = f", with {_few(info, partners)}" if partners else ""
    if len(others) == 1:
        verb = VERBS[game.outcome_for(profile.player)]
        return f"{verb} {against} {text.side_scores(own, others[0])}".strip() + beside
    shared = "Joint " if any(side.place == own.place for side in others) else ""
    place = "DNF in a field" if own.dnf else f"{shared}{ordinal(own.place)}"
    return f"{place} of {len(game.sides)} against {against}{beside}"


def _few(info: LeagueInfo, players: list[int]) -> str:
    shown = players if len(players) <= MOST_NAMED else players[: MOST_NAMED - 1]
    more = [f"{len(players) - len(shown)} more"] if shown != players else []
    return text.listed([*(text.bold(info, player, NAME_WIDTH) for player in shown), *more])


def _working(working: PlayerWorking) -> str:
    unsure = "" if working.deviation is None else f"At ±{text.rounded(working.deviation)}: "
    return text.aside(unsure + sum_line(working))


def _effect(effect: MatchEffect) -> str:
    moved = text.moved(effect.before, effect.after, effect.decimals, effect.provisional)
    return dotted(moved, *effect_notes(effect))


def effect_notes(effect: MatchEffect) -> list[str]:
    notes, decimals = [], effect.decimals
    first_change = text.signed(effect.change_at_the_time, decimals)
    if first_change != text.signed(effect.after - effect.before, decimals):
        notes.append(f"{first_change} at the time, then regrouped with a later game")
    if effect.worth is not None:
        notes.append(f"worth {text.signed(effect.worth, 1)} now")
    if effect.merit:
        notes.append(f"merit {text.trimmed(effect.merit, 2)}")
    return notes
