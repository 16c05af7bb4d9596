"""Changing a league's rules: the file, the question and the news."""

from discord import ButtonStyle

from bot.league.rulebook.editing import show_difference
from bot.league.seasons.closing import show_carry
from bot.queries.base import LeagueInfo
from bot.queries.rulebook import RulesChange
from bot.rules.competitions.amounts import format_points
from bot.rules.differences import Difference
from bot.rules.game import DRAW
from bot.rules.rulebook import Rulebook
from bot.rules.scoring.definitions import Scoring
from bot.views import text
from bot.views.message import AMBER, Attachment, Button, Message, add_field, embed
from bot.views.ratings.systems import wording
from bot.views.results.card import old_cards_note
from bot.views.tables.changes import table_changes

MOST_CHANGES_SHOWN = 12
STALE_NOTE = "The league has changed since you looked, so nothing was done. Here it is afresh."


def download_message(info: LeagueInfo, can_attach: bool) -> Message:
    options = "Common values need no file: they are options of /league rules."
    if not can_attach:
        return Message(f"I need Attach Files in this channel to give you the file. {options}")
    return Message(
        f"The rules of **{text.escape(info.league.name)}**. Edit the file and send it back "
        f"with /league rules file: you will see what changes before anything does. {options}",
        attachments=[rules_file(info)],
    )


def rules_file(info: LeagueInfo) -> Attachment:
    return Attachment("rules.toml", info.season.toml.encode())


def rules_question(change: RulesChange, note: str) -> Message:
    info, later = change.before.info, change.next_season
    league, number = info.league, info.season.number
    lines = change_lines(change.changes) or ["Only comments and layout differ."]
    made = embed(f"Change the rules of {text.escape(league.name)}?", lines, colour=AMBER)
    add_field(made, "What that means", _meaning(change.before.rules, change.after.rules))
    buttons = []
    if change.unratable:
        reason = (
            f"Match #{change.unratable.id} is not one against one, and the "
            f"{change.after.rules.rating.system} system rates nothing else."
        )
        add_field(made, f"Season {number} can't be recomputed", [reason])
    else:
        heading = f"If you recompute season {number}" if later else "The table"
        add_field(made, heading, table_changes(change.before, change.after))
        add_field(made, "With that", _other_changes(change) + _warnings(change))
        label = "Recompute the season" if later else "Apply"
        buttons = [Button(label, league.id, "apply-rules", (change.draft, 0), ButtonStyle.primary)]
    if later:
        fresh = " Losses and boosters count from zero." if later.rules.boosters else ""
        minimum = later.rules.table.min_games
        ranked = (
            f" Players are ranked after {text.count(minimum, 'game')} in it." if minimum else ""
        )
        words = (
            f"Season {number} closes as it stands. Season {later.number} has the new rules, and "
            f"{show_carry(later.carry)}.{fresh}{ranked}"
        )
        add_field(made, "If you apply them from now on", [words])
        buttons.append(Button("From now on", league.id, "apply-rules", (change.draft, 1)))
    add_field(made, "⚠️ Scores", _score_warning(change.after.rules))
    return Message(note, made, [[*buttons, cancel_button(league.id)]])


def applied_answer(info: LeagueInfo, from_now_on: bool) -> Message:
    number = info.season.number
    scope = (
        f"from season {number}, which starts now" if from_now_on else f"to all of season {number}"
    )
    note = "" if from_now_on else old_cards_note(info.league)
    return Message(f"The new rules apply {scope}. /rules shows them to players.{note}")


def rules_news(info: LeagueInfo, changes: list[str], is_recomputed: bool) -> Message:
    footer = "The whole season was worked out again: see /table. " if is_recomputed else ""
    title = f"📜 New rules in {text.escape(info.league.name)}"
    lines = [f"- {text.one_line(each, 150)}" for each in changes]
    return Message(embed=embed(title, lines, f"{footer}/rules explains them."))


def change_lines(changes: list[Difference]) -> list[str]:
    lines = [f"- {text.one_line(show_difference(each), 120)}" for each in changes]
    if len(lines) > MOST_CHANGES_SHOWN:
        lines[MOST_CHANGES_SHOWN:] = [f"- and {len(lines) - MOST_CHANGES_SHOWN:,} more"]
    return lines


def cancel_button(league_id: int) -> Button:
    return Button("Cancel", league_id, "leave-as-is")


def _meaning(old: Rulebook, new: Rulebook) -> list[str]:
    """A new shape of game or points table in words, since the keys say little."""
    results, lines = new.results, []
    if (old.results.sides, old.results.side_size) != (results.sides, results.side_size):
        sides = "2 sides" if results.sides == 2 else f"up to {results.sides} sides"
        size = "one player" if results.side_size == 1 else f"up to {results.side_size} players"
        lines.append(f"A game has {sides} of {size}.")
        if new.titles and not results.duels_only:
            lines.append("The fixtures of titles stay one against one.")
    if old.results.winner_only != results.winner_only:
        counts = "Only the winner counts" if results.winner_only else "Every place counts"
        lines.append(f"{counts} in games entered from now on. Earlier games keep their places.")
    if old.scoring != new.scoring:
        lines.append(_points_table(new.scoring))
    return lines


def _points_table(scoring: Scoring | None) -> str:
    if scoring is None:
        return "The table no longer goes by the points that games pay."
    win, draw, loss = map(format_points, (scoring.win, scoring.draw, scoring.loss))
    paid = f"{win} for a win, {draw} for a draw and {loss} for a loss"
    if scoring.places:
        paid = f"{', '.join(map(format_points, scoring.places))}, from first place down"
    best = f" Each player's best {scoring.best_of:,} count." if scoring.best_of else ""
    return f"The table goes by points: {paid}.{best}"


def _other_changes(change: RulesChange) -> list[str]:
    """The Alpha, boosters and merit."""
    old, new, lines = change.before, change.after, []
    if old.alphas != new.alphas and (alpha := new.rules.alpha or old.rules.alpha):
        was, now = (text.names(new.info, each.alphas, 2) or "nobody" for each in (old, new))
        lines.append(f"{text.escape(alpha.name)}: {was} → {now}")
    if change.boosters:
        had, has = change.boosters
        lines.append(f"Boosters unlocked: {had:,} → {has:,}. Those delivered stay on record.")
    if change.merit:
        year, players = change.merit
        lines.append(f"The merit of {year} changes for {text.count(players, 'player')}.")
    return lines


def _warnings(change: RulesChange) -> list[str]:
    """What was entered under the old rules, and has no place in the new."""
    system, lines = change.after.rules.rating, []
    if change.misfits:
        first = f"#{change.misfits[0].id}{', …' if change.misfits[1:] else ''}"
        is_drawn = any(game.outcome_for(game.players[0]) == DRAW for game in change.misfits)
        draws = ", but a draw moves no rating" if is_drawn and not system.rates_draws else ""
        matches = text.count(len(change.misfits), "match", "matches")
        lines.append(
            f"⚠️ These rules would refuse {matches} already reported ({first}). "
            f"Such a match still counts{draws}."
        )
    drops_ratings = system.starts_level and not change.before.rules.rating.starts_level
    if drops_ratings and change.has_given_ratings:
        lines.append(wording(system).level_start_warning)
    return lines


def _score_warning(rules: Rulebook) -> list[str]:
    scores = [score.split("-") for score in rules.results.scores]
    if rules.results.draws and scores and all(high != low for high, low in scores):
        return ["No level score, such as 1-1, is allowed, so nobody can report a draw."]
    return []
