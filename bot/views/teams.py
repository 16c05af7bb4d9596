"""Teams and their rosters, invitations, and the answers to /team."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.league.base.timestamps import timestamp
from bot.league.teams.membership import Recruited
from bot.queries.base import LeagueInfo
from bot.queries.paging import Page
from bot.queries.teams import Team
from bot.rules.rosters import Membership
from bot.views import text
from bot.views.message import Button, Message, add_field, address, dotted, embed, page_buttons

TEAMS_A_PAGE = 10
MOST_FORMER = 5


def team_message(info: LeagueInfo, team: Team, asker: int, note: str = "") -> Message:
    lines = [
        _name(each) + (" (captain)" if each is team.members[0] else "") for each in team.members
    ]
    if info.players[team.id].is_removed:
        lines.append(text.aside("An organizer has removed it from the league, so it can't play."))
    elif not lines:
        lines = ["Nobody is on this team. An organizer can use /team add."]
    elif (missing := info.rules.roster.least - len(team.members)) > 0:
        lines.append(text.aside(f"It needs {missing} more before it can play."))
    footer = dotted(info.league.name, *_roster_rules(info))
    made = embed(text.name(info, team.id, 100), lines, footer)
    add_field(made, "Invited", [_names(team.invited, 12)] if team.invited else [])
    add_field(made, "This season", [text.record_in_words(team.record)] if team.record else [])
    left = (f"{_name(each)}, until {timestamp(each.left_at or 0)}" for each in team.former)
    add_field(made, "Earlier members", list(left)[:MOST_FORMER])
    is_invited = any(each.user_id == asker for each in team.invited)
    buttons = [_answers(info, team.id)] if is_invited else []
    return Message(note, made, buttons, address=address(info.league.id, "team", team.id))


def teams_message(info: LeagueInfo, teams: list[Team], asker: int, number: int) -> Message:
    page = Page(teams, number, TEAMS_A_PAGE)
    lines = [f"{text.bold(info, t.id)}: {_names(t.members, 4) or 'no members'}" for t in page.items]
    made = embed(
        f"Teams in {text.escape(info.league.name)}",
        lines or ["None yet. Start one with /team create."],
        dotted(page.label, *_roster_rules(info)),
    )
    invitations = [each for each in info.rosters.of_user(asker) if each.is_invitation]
    joins = [_answers(info, each.player_id)[0] for each in invitations[-5:]]
    return Message(
        "You have been invited: see the buttons below." if joins else "",
        made,
        [joins, page_buttons(page, info.league.id, "teams")],
        address=address(info.league.id, "teams", page.number),
    )


def recruited_note(info: LeagueInfo, done: Recruited, is_new: bool) -> str:
    team = text.bold(info, done.team)
    people = text.listed(text.one_line(each.name, 24) for each in done.members)
    created = f"{team} is in the league. " if is_new else ""
    if not done.members:
        return f"{created}Give it members with /team add."
    if done.are_invited:
        return f"{created}I've invited {people} in <#{info.league.channel_id}>."
    return f"{created}Added {people}." if is_new else f"Added {people} to {team}."


def removed_note(info: LeagueInfo, member: Membership) -> str:
    team = text.bold(info, member.player_id)
    if member.is_invitation:
        return f"{_name(member)} is no longer invited to {team}."
    return f"{_name(member)} is off {team}. Its past games stay as they are."


def settings_message(info: LeagueInfo) -> Message:
    rules = info.rules.roster
    return Message(
        f"In {text.escape(info.league.name)}, "
        + (
            "rosters are locked: only organizers change them. "
            if rules.locked
            else "rosters are open. "
        )
        + (
            "Only captains report and confirm."
            if rules.captains_only
            else "Anyone on a roster reports and confirms."
        )
        + f"\nA team has {rules.least} to {rules.most} members, which /league rules changes."
    )


def invitation_message(info: LeagueInfo, team: int, users: list[int]) -> Message | None:
    """None if every one of these invitations has been answered or taken back."""
    waiting = [each.user_id for each in info.rosters.invited(team) if each.user_id in users]
    if not waiting:
        return None
    return Message(
        f"{', '.join(f'<@{user}>' for user in waiting)}: you are invited to join "
        f"{text.bold(info, team)} in {text.escape(info.league.name)}.",
        buttons=[_answers(info, team)],
        ping_users=waiting,
    )


def invitation_now(info: LeagueInfo, team: int, users: list[int]) -> Message:
    """A posted invitation, without those who have answered it."""
    closed = f"This invitation to a team in {text.escape(info.league.name)} is no longer open."
    return invitation_message(info, team, users) or Message(closed)


def joined_message(info: LeagueInfo, team: int, user_id: int) -> Message | None:
    member = info.rosters.current.get(user_id)
    if member is None or member.player_id != team:
        return None
    league = text.escape(info.league.name)
    return Message(f"{_name(member)} has joined {text.bold(info, team)} in {league}.")


def transfer_question(info: LeagueInfo, old: int, new: int) -> Message:
    transfer = Button("Transfer", info.league.id, "team-accept", (new, old), ButtonStyle.primary)
    return Message(
        f"You are on {text.bold(info, old)}, and a member is on one team at a time. "
        f"Leave it for {text.bold(info, new)}?",
        buttons=[[transfer, Button("Stay", info.league.id, "team-decline", (new,))]],
    )


def _answers(info: LeagueInfo, team: int) -> list[Button]:
    label = f"Join {text.clip(info.name(team), 30)}"
    return [
        Button(label, info.league.id, "team-accept", (team, 0), ButtonStyle.success),
        Button("Decline", info.league.id, "team-decline", (team,)),
    ]


def _roster_rules(info: LeagueInfo) -> Iterable[str]:
    rules = info.rules.roster
    yield (
        f"{rules.least} to {rules.most} a team"
        if rules.least < rules.most
        else f"{rules.most} a team"
    )
    if rules.locked:
        yield "rosters locked"
    if rules.captains_only:
        yield "captains report"


def _name(member: Membership) -> str:
    return text.one_line(member.seen_name, 32)


def _names(members: list[Membership], most: int) -> str:
    more = [f"{len(members) - most} more"] if len(members) > most else []
    return text.listed([*map(_name, members[:most]), *more])
