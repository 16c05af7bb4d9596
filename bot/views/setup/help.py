"""/help, written from the league's real settings."""

from bot.league.base.timestamps import dates_timestamps
from bot.queries.base import LeagueInfo
from bot.queries.rulebook import RulesPage
from bot.rules.calendar import Dates
from bot.views import text
from bot.views.message import Message, add_field, address, embed


def help_message(page: RulesPage, is_organizer: bool) -> Message:
    info, rules = page.info, page.info.rules
    made = embed(f"How to play in {text.escape(info.league.name)}", _steps(info))
    lookups = [
        "/table: who leads" + (", by rating or merit" if rules.merit else ""),
        "/rating: your card and chart, and why you moved"
        + (", and your boosters" if rules.boosters else ""),
        "/history: your matches",
        "/versus: head-to-head and what's at stake",
        "/rules: how this league counts",
    ]
    if rules.points:
        lookups.insert(2, "/points: where each ranking point came from")
    if rules.scoring:
        lookups.insert(1, "/points: what each of your results paid")
    add_field(made, "Look things up", lookups)
    if rules.titles or page.has_editions:
        competitions = [
            "/join, /leave: enter a competition, or drop out",
            "/bye: ask for a round off in a Swiss",
            "/fixtures: your next games. /report them as usual",
            "/standings: the table, and why each is above the next",
            "/seeds: who is in, and in what order",
            *(["/titles: holders and past winners"] if rules.titles else []),
        ]
        add_field(made, "Competitions", competitions)
    if rules.has_teams:
        teams = [
            "/team show, /team list: who is on which team",
            "/team add, remove, captain, rename: for captains",
            "/team leave: leave yours",
        ]
        add_field(made, "Teams", teams)
    mistakes = [
        "/pending: reports waiting for you or from you",
        "/cancel: take back your report",
        "/dispute: flag a confirmed result that is wrong",
    ]
    add_field(made, "Something wrong?", mistakes)
    if is_organizer:
        add_field(made, "For organizers", _for_organizers(info))
    return Message(embed=made, address=address(info.league.id, "help"))


def welcome_message(info: LeagueInfo) -> Message:
    """Posted for the players when a league is created."""
    lines = [f"👋 Welcome to **{text.escape(info.league.name)}**!", *_steps(info)]
    if info.season.dates != Dates():
        lines.append(f"It runs {dates_timestamps(info.season.dates, info.zone)}.")
    return Message("\n".join([*lines, "", "/table shows who leads, and /help has the rest."]))


def general_help(problem: str) -> Message:
    lines = [
        "I run leagues. One player types **/report**, the other reacts ✅, and ratings and tables "
        "follow by themselves.",
        "",
        text.escape_refusal(problem),
    ]
    return Message(embed=embed("leaguebot", lines))


def _steps(info: LeagueInfo) -> list[str]:
    scores = info.rules.results.scores
    score = f", with the score ({next(iter(scores))}, say)" if scores else ""
    if info.rules.has_teams:
        who = "captain" if info.rules.roster.captains_only else "member"
        return [
            "1. Start a team with **/team create**, or accept a captain's invitation.",
            f"2. After a game, a {who} types **/report**{score}, naming anyone on the other team.",
            f"3. A {who} of that team reacts ✅ on its card in <#{info.league.channel_id}>.",
        ]
    who = "The other reacts" if info.rules.results.duels_only else "The others react"
    return [
        f"1. After a game, one of you types {how_to_report(info, score)}.",
        f"2. {who} ✅ on its card in <#{info.league.channel_id}>.",
        "3. That's all. There is no sign-up.",
    ]


def how_to_report(info: LeagueInfo, score: str = "") -> str:
    results, scoring = info.rules.results, info.rules.scoring
    if results.sides > 2 and (results.winner_only or (scoring and scoring.places)):
        order = "the winner first" if results.winner_only else "in the order they finished"
        return f"**/placings** and @mentions everyone, {order}"
    partners = ". For doubles, add teammates and also_against" if results.side_size > 1 else ""
    several = ". For a pod or a race, use **/placings**" if results.sides > 2 else ""
    return f"**/report**{score}{partners}{several}"


def _for_organizers(info: LeagueInfo) -> list[str]:
    return [
        "/league review: what needs your eye",
        "/result: add, edit, void, restore or resolve",
        "/league post, /league schedule: post the table",
        "/league settings, /league rules: change how it runs",
        "/league tune: find the ratings that predict your games best",
        "/league import, /league export: spreadsheets in and out",
        "/player: set ratings, add, rename, link or remove",
        "/competition: open, start and run a cup, league or ladder",
        *(["/team: add or transfer members, lock the rosters"] if info.rules.has_teams else []),
        *(["/booster: deliver packs, see who is owed"] if info.rules.boosters else []),
    ]
