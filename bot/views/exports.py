"""Hands over exports, previews a league that moves in, and asks before one is deleted."""

from discord import ButtonStyle

from bot.league.base.timestamps import timestamp
from bot.league.exports.exporting import Export
from bot.queries.base import LeagueInfo
from bot.queries.exports import MovingInPage
from bot.store.leagues import League
from bot.views import text
from bot.views.message import AMBER, RED, Attachment, Button, Message, add_field, embed
from bot.views.players.answers import cancel_button
from bot.views.tables.table import top_lines


def export_message(league: League, export: Export) -> Message:
    name, results = text.escape(league.name), text.count(export.results, "result")
    if export.subject:
        lines = [f"The export of **{text.one_line(export.subject, 100)}**, from {results}."]
    elif export.format == "json":
        lines = [f"All of **{name}**, with {results}.", _how_to_restore(export)]
    else:
        if export.season:
            name += f"**, season **{export.season}"
            results += " of all seasons, each marked with its own" * export.has_all_seasons
        lines = [
            f"The standings of **{name}**, and {results}.",
            "To move or keep the whole league, with its rules and titles, use format:json.",
        ]
    return Message("\n".join(lines), attachments=_attached(export))


def delete_question(info: LeagueInfo, export: Export, is_renewed: bool = False) -> Message:
    league = info.league
    lines = [
        f"Its {text.count(len(info.players), 'player')}, "
        f"{text.count(export.results, 'result')}, rules and log all go. "
        "Posted messages, and roles it has given, stay.",
        f"**Save this export first:** it is the only {'copy' if export.fault else 'way back'}.",
        _how_to_restore(export),
    ]
    label = "Delete it anyway" if export.fault else "Delete the league"
    go = Button(label, league.id, "delete", (export.revision,), ButtonStyle.danger)
    return Message(
        "The league has changed, so nothing was deleted. Here is a new export." * is_renewed,
        embed(f"Delete {text.escape(league.name)}?", lines, colour=RED),
        [[go, cancel_button(info)]],
        _attached(export),
    )


def deleted_message(league: League, export: Export) -> Message:
    return Message(
        f"**{text.escape(league.name)}** has been deleted. Save its export now: only you can see "
        f"this message, and Discord won't keep it. {_how_to_restore(export)}",
        attachments=_attached(export),
    )


def moving_in_question(page: MovingInPage) -> Message:
    info, plan, name = page.table.info, page.plan, text.escape(page.plan.name)
    counts = [
        text.count(len(info.players), text.competitor(info)),
        text.count(page.results, "confirmed result"),
        text.count(page.seasons, "season"),
    ]
    if page.competitions:
        counts.append(text.count(page.competitions, "competition"))
    lines = [f"{text.listed(counts)}, exported on {timestamp(page.exported_at)}."]
    if plan.fills:
        lines.append(
            f"It fills **{name}**, which is empty. That league's name, channels and organizer "
            "role stay; its rules and other settings are replaced."
        )
    else:
        lines.append(f"It becomes a new league, **{name}**, in this channel.")
    if page.neighbour:
        other = text.escape(page.neighbour.name)
        lines.append(
            f"**{other}** stays as it is, but commands here will then mean the new league."
        )
    if plan.pending:
        waiting = text.count(len(plan.pending), "unanswered report")
        lines.append(f"{waiting} will be in /pending, with no card.")
    made = embed(f"Bring in {text.escape(info.league.name)}?", lines, colour=AMBER)
    add_field(made, "Top of the table", top_lines(page.table, 5))
    args = info.league.id, page.draft_id
    go = Button("Import", 0, "move-in", args, ButtonStyle.success)
    return Message(embed=made, buttons=[[go, Button("Cancel", 0, "no-move-in", args)]])


def moved_in_message(league: League, results: int) -> Message:
    return Message(
        f"**{text.escape(league.name)}** now runs in <#{league.channel_id}>, with "
        f"{text.count(results, 'confirmed result')}. Try /table.\n"
        "Channels and roles don't move with a league: see /league settings and /league tiers."
    )


def _how_to_restore(export: Export) -> str:
    if len(export.files) > 1:
        return (
            "It is too large for one file, and so for /league import: joined end to end, "
            "the parts are one .xz file."
        )
    if export.fault:
        return (
            f"**/league import would refuse this file.** {text.escape(export.fault)}. "
            "Tell whoever hosts the bot."
        )
    return "/league import brings it back from this file, in any server."


def _attached(export: Export) -> list[Attachment]:
    return [Attachment(name, data) for name, data in export.files.items()]
