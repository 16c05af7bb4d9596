"""Hands over exports, previews a league that moves in, and asks before one is deleted."""

from discord import ButtonStyle

from bot.league.base.snapshot import Snapshot
from bot.league.base.timestamps import timestamp
from bot.league.exports.exporting import Export
from bot.league.exports.moving_in import Preview
from bot.queries.tables.table import table_page
from bot.store.leagues import League
from bot.views import text
from bot.views.message import AMBER, RED, Attachment, Button, Message, add_field, embed
from bot.views.players.answers import back_out
from bot.views.tables.table import top_lines


def export_message(league: League, export: Export) -> Message:
    name, results = text.escape(league.name), text.count(export.results, "result")
    if export.format == "json":
        lines = [f"All of **{name}**, with {results}.", _way_back(export)]
    else:
        if export.season:
            name += f"**, season **{export.season}"
            results += " of all seasons, each marked with its own" * export.has_all_seasons
        lines = [
            f"The standings of **{name}**, and {results}.",
            "To move or keep the whole league, with its rules and titles, use format:json.",
        ]
    return Message("\n".join(lines), attachments=_attached(export))


def delete_question(snapshot: Snapshot, export: Export, is_renewed: bool = False) -> Message:
    league = snapshot.league
    lines = [
        f"Its {text.count(len(snapshot.players), 'player')}, "
        f"{text.count(export.results, 'result')}, rules and log all go. "
        "Posted messages, and roles it has given, stay.",
        f"**Save this export first:** it is the only {'copy' if export.fault else 'way back'}.",
        _way_back(export),
    ]
    label = "Delete it anyway" if export.fault else "Delete the league"
    go = Button(label, league.id, "delete", (export.revision,), ButtonStyle.danger)
    return Message(
        "The league has changed, so nothing was deleted. Here is a new export." * is_renewed,
        embed(f"Delete {text.escape(league.name)}?", lines, colour=RED),
        [[go, back_out(snapshot)]],
        _attached(export),
    )


def deleted_message(league: League, export: Export) -> Message:
    return Message(
        f"**{text.escape(league.name)}** has been deleted. Save its export now: only you can see "
        f"this message, and Discord won't keep it. {_way_back(export)}",
        attachments=_attached(export),
    )


def moving_in_question(preview: Preview) -> Message:
    table, plan = preview.table, preview.plan
    snapshot, name = table.snapshot, text.escape(plan.name)
    counts = [
        text.count(len(snapshot.players), "player"),
        text.count(len(snapshot.games), "confirmed result"),
        text.count(len(snapshot.by_season), "season"),
    ]
    if snapshot.facts.editions:
        counts.append(text.count(len(snapshot.facts.editions), "competition"))
    lines = [f"{text.listed(counts)}, exported on {timestamp(preview.exported_at)}."]
    if plan.fills:
        lines.append(
            f"It fills **{name}**, which is empty. That league's name, channels and organizer "
            "role stay; its rules and other settings are replaced."
        )
    else:
        lines.append(f"It becomes a new league, **{name}**, in this channel.")
    if preview.neighbour:
        other = text.escape(preview.neighbour.name)
        lines.append(
            f"**{other}** stays as it is, but commands here will then mean the new league."
        )
    if plan.pending:
        waiting = text.count(len(plan.pending), "unanswered report")
        lines.append(f"{waiting} will be in /pending, with no card.")
    made = embed(f"Bring in {text.escape(snapshot.league.name)}?", lines, colour=AMBER)
    add_field(made, "Top of the table", top_lines(table_page(table), 5))
    args = snapshot.league.id, preview.draft_id
    go = Button("Import", 0, "move-in", args, ButtonStyle.success)
    return Message(embed=made, buttons=[[go, Button("Cancel", 0, "no-move-in", args)]])


def moved_in_message(snapshot: Snapshot) -> Message:
    league = snapshot.league
    return Message(
        f"**{text.escape(league.name)}** now runs in <#{league.channel_id}>, with "
        f"{text.count(len(snapshot.games), 'confirmed result')}. Try /table.\n"
        "Channels and roles don't move with a league: see /league settings and /league tiers."
    )


def _way_back(export: Export) -> str:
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
