"""/help, which names only what applies to this league and this member."""

from bot.league.base.timestamps import dates_timestamps
from bot.queries.base import LeagueInfo
from bot.queries.help import Competition, HelpPage
from bot.rules.calendar import Dates
from bot.views import text
from bot.views.message import Message, add_field, address, embed

MOST_COMPETITIONS = 3


def help_message(page: HelpPage) -> Message:
    info = page.info
    made = embed(f"How to play in {text.escape(info.league.name)}", _steps(info, page.team))
    add_field(made, "Competitions", _competitions(page))
    add_field(made, "Find a game", _finding_a_game(page))
    add_field(made, "Teams", _teams(page))
    add_field(made, "Look things up", _lookups(page))
    mistakes = ["/pending, /cancel: reports not yet confirmed", "/dispute: a result that is wrong"]
    add_field(made, "Something wrong?", mistakes)
    if page.is_organizer:
        add_field(made, "For organizers", _for_organizers(page))
    return Message(embed=made, address=address(info.league.id, "help"))


def welcome_message(info: LeagueInfo) -> Message:
    """Posted for the players when a league is created."""
    lines = [f"👋 Welcome to **{text.escape(info.league.name)}**!", *_steps(info)]
    if info.season.dates != Dates():
        lines.append(f"It runs {dates_timestamps(info.season.dates, info.zone)}.")
    return Message("\n".join([*lines, "", "/table shows who leads, and /help has the rest."]))


def general_help(problem: str) -> Message:
    """For when it is not clear which league is meant."""
    return _about_the_bot(text.escape_refusal(problem))


def first_help(can_create: bool) -> Message:
    """For a server with no league."""
    if can_create:
        return _about_the_bot(
            "To start one, type **/league create** in the channel where results will be reported. "
            "I ask what you play, and set up the rest."
        )
    return _about_the_bot(
        "This server has no league yet. Ask someone with Manage Server to type /league create."
    )


def _about_the_bot(next_step: str) -> Message:
    about = (
        "I run leagues. One player types **/report**, the other reacts ✅, and ratings and tables "
        "follow by themselves."
    )
    return Message(embed=embed("leaguebot", [about, "", next_step]))


def _steps(info: LeagueInfo, team: int | None = None) -> list[str]:
    scores = info.rules.results.scores
    score = f", with the score ({next(iter(scores))}, say)" if scores else ""
    if info.rules.has_teams:
        who = "captain" if info.rules.roster.captains_only else "member"
        start = "Start a team with **/team create**, or accept a captain's invitation."
        return [
            f"1. {start}" if team is None else f"1. You play for {text.bold(info, team)}.",
            f"2. After a game, a {who} types **/report**{score}, naming anyone on the other team.",
            f"3. A {who} of that team reacts ✅ on its card in <#{info.league.channel_id}>.",
        ]
    who = "The other reacts" if info.rules.results.duels_only else "The others react"
    return [
        f"1. After a game, one of you types {how_to_report(info, score)}.",
        f"2. {who} ✅ on its card in <#{info.league.channel_id}>.",
        "3. That's all. There is no sign-up.",
    ]


def _is_for_placings(info: LeagueInfo) -> bool:
    """Whether the usual game is a race or a pod."""
    results, scoring = info.rules.results, info.rules.scoring
    return results.sides > 2 and (results.winner_only or bool(scoring and scoring.places))


def how_to_report(info: LeagueInfo, score: str = "") -> str:
    results = info.rules.results
    if _is_for_placings(info):
        order = "the winner first" if results.winner_only else "in the order they finished"
        return f"**/placings** and @mentions everyone, {order}"
    partners = ". For doubles, add teammates and also_against" if results.side_size > 1 else ""
    several = ". For a pod or a race, use **/placings**" if results.sides > 2 else ""
    return f"**/report**{score}{partners}{several}"


def _competitions(page: HelpPage) -> list[str]:
    lines = [_competition(each, page.decides) for each in page.competitions[:MOST_COMPETITIONS]]
    if more := page.competitions[MOST_COMPETITIONS:]:
        lines.append(f"And {len(more):,} more: see the competition option.")
    return lines


def _competition(competition: Competition, decides: bool) -> str:
    name = f"**{text.one_line(competition.name, 40)}**"
    if not competition.is_entered:
        if competition.is_running and not competition.takes_challenges:
            return f"{name} is under way: /standings, /fixtures"
        return f"{name} takes entries: " + ("/join" if decides else "teams can /join")
    commands = ["/fixtures", "/standings"] if competition.is_running else ["/seeds"]
    if decides and competition.takes_challenges:
        commands = ["/challenge to climb", "/standings"]
    if decides:
        commands += ["/bye", "/leave"] if competition.takes_byes else ["/leave"]
    return f"You have entered {name}: {', '.join(commands)}"


def _finding_a_game(page: HelpPage) -> list[str]:
    if not page.is_in_season:
        return []
    rules, lines = page.info.rules, []
    if page.decides and not _is_for_placings(page.info):
        lines.append("/challenge: ask someone, or see who to ask")
    has_fixtures = any(each.is_entered and each.is_running for each in page.competitions)
    if page.decides and (has_fixtures or not _is_for_placings(page.info)):
        lines.append("/schedule: agree a time with your opponent")
    if page.queues:
        lines.append(f"/queue join: wait for a game ({', '.join(map(str, page.queues))})")
    elif not rules.has_teams:
        lines.append("/queue open: gather players for a game")
    return lines


def _teams(page: HelpPage) -> list[str]:
    if not page.info.rules.has_teams:
        return []
    lines = ["/team show, list: who is on which"]
    if page.is_captain:
        lines.append("/team add, remove, captain, rename: run yours")
    if page.team is not None:
        lines.append("/team leave: leave yours")
    return lines


def _lookups(page: HelpPage) -> list[str]:
    rules = page.info.rules
    lines = [
        "/table: who leads" + (", by rating or merit" if rules.merit else ""),
        "/rating: why you moved" + (", and your boosters" if rules.boosters else ""),
        "/history, /versus: your matches",
    ]
    if rules.points or rules.scoring:
        lines.append("/points: where your points came from")
    if rules.titles:
        lines.append("/titles: holders and past winners")
    if page.has_past_competitions and not page.competitions:
        lines.append("/standings: past competitions")
    lines.append("/rules: how this league counts")
    if page.site:
        lines.append(f"/web: [the league's site]({page.site})")
    return lines


def _for_organizers(page: HelpPage) -> list[str]:
    rules = page.info.rules
    lines = [
        "/league review: what needs your eye",
        "/result, /player: add or correct one",
        "/league settings, rules: how it runs",
        "/league post, schedule: post the table",
        "/league import, export: spreadsheets",
        f"/competition {_competition_steps(page.competitions)}",
    ]
    if rules.has_teams:
        lines.append("/team add, settings: transfers, roster lock")
    if page.queues:
        lines.append("/queue substitute, close: step in")
    if rules.boosters:
        lines.append("/booster: deliver packs, see who is owed")
    if page.can_have_site and not page.site:
        lines.append("/league web: give the league a site")
    return lines


def _competition_steps(competitions: list[Competition]) -> str:
    if not competitions:
        return "open: hold a tournament"
    steps = []
    if not all(each.is_running for each in competitions):
        steps += ["enter", "checkin", "start"]
    if any(each.is_running and each.takes_byes for each in competitions):
        steps += ["next"]
    if any(each.is_running and not each.takes_challenges for each in competitions):
        steps += ["deadline", "forfeit"]
    if any(each.takes_challenges for each in competitions):
        steps += ["ladder"]
    return f"{', '.join(steps)}: run a tournament"
