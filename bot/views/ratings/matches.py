"""A player's matches and opponents."""

from bot.league.base.timestamps import timestamp
from bot.queries.paging import Page
from bot.queries.ratings.matches import MatchEffect, Opponent, PlayerMatch
from bot.queries.ratings.player import Profile
from bot.rules.game import DRAW, LOSS, WIN, Game
from bot.views import text
from bot.views.message import Message, dotted
from bot.views.ratings.frame import framed
from bot.views.results.card import ruling_note

MATCHES_PER_PAGE = 8
OPPONENTS_PER_PAGE = 15
VERBS = {WIN: "Beat", DRAW: "Drew with", LOSS: "Lost to"}


def matches_tab(profile: Profile, page: Page[PlayerMatch]) -> Message:
    lines = []
    for game, season, effect, ruling in page.items:
        result = _result(profile, game)
        lines.append(f"{result}: {_effect(effect)}" if effect else f"~~{result}~~ void")
        note = ruling_note(ruling.action, ruling.reason, 60) if ruling else ""
        past = f"season {season}" if season != profile.info.season.number else ""
        lines.append(text.aside(dotted(f"#{game.id}", timestamp(game.played_at), past, note)))
    return framed(profile, "matches", lines or ["No confirmed games yet."], page)


def opponents_tab(profile: Profile, opponents: list[Opponent], number: int) -> Message:
    page, lines = Page(opponents, number, OPPONENTS_PER_PAGE), []
    cap, decimals = profile.info.rules.rating.pair_cap, profile.info.rules.rating.decimals
    for opponent, rating, record in page.items:
        facts = text.record_in_words(record)
        if cap and record.played > cap:
            facts = dotted(facts, f"capped: {record.played} games count as {cap}")
        who = text.bold(profile.info, opponent)
        lines.append(f"{who} ({text.rounded(rating, decimals)}): {facts}")
    if lines and cap:
        lines.append(text.aside(f"Games against one opponent count as {cap} at most."))
    return framed(profile, "opponents", lines or ["No confirmed games this season."], page)


def _result(profile: Profile, game: Game) -> str:
    """Like "Lost to **Bo** 1-3"."""
    own, other = sorted(game.sides, key=lambda side: profile.player not in side.players)
    verb = VERBS[game.outcome_for(profile.player)]
    return f"{verb} {text.side(profile.info, other)} {text.side_scores(own, other)}".strip()


def _effect(effect: MatchEffect) -> str:
    notes, decimals = [], effect.decimals
    first_change = text.signed(effect.change_at_the_time, decimals)
    if first_change != text.signed(effect.after - effect.before, decimals):
        notes.append(f"{first_change} at the time, then regrouped with a later game")
    if effect.worth is not None:
        notes.append(f"worth {text.signed(effect.worth, 1)} now")
    if effect.merit:
        notes.append(f"merit {text.trimmed(effect.merit, 2)}")
    return dotted(text.moved(effect.before, effect.after, decimals), *notes)
