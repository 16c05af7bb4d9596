"""A league's tiers and title roles, for organizers."""

from discord import Embed

from bot.league.roles.earning import Award
from bot.queries.base import LeagueInfo
from bot.rules.competitions.definitions import Title
from bot.views import text
from bot.views.message import Button, Message, add_field, embed, in_rows


def tiers_message(
    info: LeagueInfo, tiers: list[Award], problems: dict[int, str], note: str
) -> Message:
    league = info.league
    lines = [f"<@&{award.role_id}> for {award.label}: {_holders(info, award)}" for award in tiers]
    made = embed(
        f"Tiers in {text.escape(league.name)}",
        lines or ["There are none yet."],
        "A player on the table has the first tier they qualify for. "
        "To add or change one: /league tiers with a role, and a rating or a rank.",
    )
    _add_problems(made, tiers, problems)
    buttons = [
        Button(f"Remove: {award.label}", league.id, "remove-tier", (award.role_id,))
        for award in tiers
    ]
    return Message(note, made, in_rows(buttons, 4))


def title_role_message(
    info: LeagueInfo, titles: list[Award], title: Title, problems: dict[int, str], note: str
) -> Message:
    heading = text.one_line(title.name, 80)
    award = next((each for each in titles if each.source == title), None)
    if award is None:
        advice = "This title carries no role. To give it one, add the role option."
        return Message(note, embed(heading, [advice]))
    holder = text.names(info, award.players)
    if not holder:
        now = "The title is vacant."
    elif _without_account(info, award):
        now = f"That is {holder}, who needs an account to get it: see /player link."
    else:
        now = f"That is {holder}."
    made = embed(heading, [f"<@&{award.role_id}> goes to whoever holds the title. {now}"])
    _add_problems(made, [award], problems)
    remove = Button("Remove the role", info.league.id, "remove-title-role", (title.key,))
    return Message(note, made, [[remove]])


def _holders(info: LeagueInfo, award: Award) -> str:
    missing = _without_account(info, award)
    if info.rules.has_teams:
        teams = text.count(len(award.players), "team")
        return f"{teams}, {missing:,} with no members" if missing else teams
    players = text.count(len(award.players), "player")
    return f"{players}, {missing:,} with no account" if missing else players


def _without_account(info: LeagueInfo, award: Award) -> int:
    return sum(not info.accounts_of(player) for player in award.players)


def _add_problems(to: Embed, shown: list[Award], problems: dict[int, str]) -> None:
    found = dict.fromkeys(problems[each.role_id] for each in shown if each.role_id in problems)
    add_field(to, "⚠️ To fix", map(text.escape, found))
