"""The message of a queue's game, and the questions that its buttons ask."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.league.base.timestamps import relative_timestamp
from bot.league.queue.checks import news
from bot.queries.queue import QueuePage
from bot.rules.queue.games import REPORTABLE, Entry, Phase, QueueGame, parties
from bot.rules.ratings.definitions import Results
from bot.views import text
from bot.views.message import AMBER, BLUE, GREY, Button, Message, add_field, embed, in_rows

NAME_WIDTH = 24
MOST_CHOICES = 20  # four rows of five. The rest are behind a button.
_HOW = {"even": "Even sides", "random": "Random sides", "captains": "Captains' picks"}


def name(entry: Entry) -> str:
    return text.one_line(entry.name, NAME_WIDTH)


def party_names(party: Sequence[Entry]) -> str:
    return " + ".join(map(name, party))


def game_message(page: QueuePage, game: QueueGame) -> Message:
    title = f"{text.one_line(page.league.name, 100)}: {game.size}"
    due = relative_timestamp(game.due_at(page.lobby.rules) or game.since)
    if game.phase is Phase.READY_CHECK:
        return _ready_check(page, game, title, due)
    lines = [text.escape_refusal(news(game))]
    buttons: list[list[Button]] = []
    if game.phase is Phase.NOT_READY:
        lines.append("The others keep their turn.")
    elif game.phase is Phase.PICKING:
        lines, buttons = _picks(page, game, due)
    elif game.phase in REPORTABLE:
        lines = [] if game.phase is Phase.PLAYING else lines
        lines += [f"When it is over, one of you reports it here. It lapses {due}."]
        buttons = [_report_buttons(page, game)]
    if game.is_live:
        if votes := sum(each.wants_off for each in game.entries):
            lines.append(f"Votes to call it off: {votes} of the {game.votes_needed} needed.")
        buttons.append([_button(page, game, "Call off", "queue-off")])
        if game.phase is Phase.PICKING and len(game.choices) > MOST_CHOICES:
            buttons[-1].insert(0, _button(page, game, "More players", "queue-more"))
    elif page.lobby.queue_for(game).is_open:
        buttons = [[Button("Queue again", page.league.id, "queue-join", tuple(game.size))]]
    footer = _HOW[game.sides_by] if game.size.side_size > 1 and any(game.sides) else ""
    message = Message(embed=embed(title, lines, footer, BLUE if game.is_live else GREY))
    message.buttons = buttons
    _add_sides(message, game)
    if game.phase is Phase.PLAYING:
        return _pinging(message, game.users, "Your game is on.")
    if game.phase is Phase.PICKING:
        return _pinging(message, [side[0].user_id for side in game.sides], "You are the captains.")
    return message


def more_choices(page: QueuePage, game: QueueGame) -> Message:
    """The players whom the game's message has no room for."""
    buttons = _pick_buttons(page, game)
    return Message("Whom do you pick?", buttons=in_rows(buttons[MOST_CHOICES:] or buttons, 5))


def score_question(league_id: int, game: QueueGame, rules: Results, outcome: str) -> Message:
    """Asks for the score, in a league that needs one of its listed scores."""
    scores = _scores(rules, is_draw=outcome == "draw")
    shown = ["-".join(key.split("-")[::-1]) if outcome == "lost" else key for key in scores]
    buttons = [Button(key, league_id, "queue-outcome", (game.id, outcome, key)) for key in shown]
    more = " For any other, use /report." if len(buttons) > 25 else ""
    return Message(f"What was the score?{more}", buttons=in_rows(buttons[:25], 5))


def called_off_answer(game: QueueGame) -> Message:
    if not game.is_live:
        return Message("The game is called off. Its players can queue again.")
    missing = game.votes_needed - sum(each.wants_off for each in game.entries)
    return Message(
        f"Your vote is in. It takes {text.count(missing, 'more player')} to call it off."
    )


def _ready_check(page: QueuePage, game: QueueGame, title: str, due: str) -> Message:
    lines = [f"Whoever has not pressed **Ready** {due} is dropped. The others keep their turn."]
    lines += [
        " + ".join(f"{'✅' if each.is_ready else '⏳'} {name(each)}" for each in party)
        for party in parties(game.entries)
    ]
    buttons = [
        _button(page, game, "Ready", "queue-ready")._replace(style=ButtonStyle.success),
        _button(page, game, "Can't play", "queue-decline"),
    ]
    if any(asked in game.users for each in game.entries for asked in each.asks):
        buttons.append(Button("Team up", page.league.id, "queue-team-up", tuple(game.size)))
    message = Message(embed=embed(f"{title}, ready?", lines, colour=AMBER), buttons=[buttons])
    return _pinging(message, game.users, "The queue is full.")


def _picks(page: QueuePage, game: QueueGame, due: str) -> tuple[list[str], list[list[Button]]]:
    captain = game.sides[game.picking_side][0]
    lines = [
        f"**{name(captain)}** picks. With no pick {due}, I share out the rest evenly.",
        f"Left: {', '.join(map(party_names, game.unpicked))}",
    ]
    return lines, in_rows(_pick_buttons(page, game)[:MOST_CHOICES], 5)


def _pick_buttons(page: QueuePage, game: QueueGame) -> list[Button]:
    seats = {entry.user_id: seat for seat, entry in enumerate(game.entries)}
    return [
        _button(page, game, " + ".join(e.name for e in party), "queue-pick", party[0].user_id)
        for party in sorted(game.choices, key=lambda party: seats[party[0].user_id])
    ]


def _add_sides(message: Message, game: QueueGame) -> None:
    assert message.embed is not None
    if game.size.is_pod or not any(game.sides):
        add_field(message.embed, "Players", [", ".join(map(name, game.entries))])
        return
    for index, side in enumerate(game.sides):
        heading = f"Side {index + 1}"
        if game.chance is not None:
            heading += f": {text.percent(abs(index - game.chance))} to win"
        names = [name(each) + " (captain)" * each.is_captain for each in side]
        add_field(message.embed, heading, names, inline=True)


def _report_buttons(page: QueuePage, game: QueueGame) -> list[Button]:
    if game.size.is_pod:
        label = "Who won?" if page.results.winner_only else "Give the places"
        return [_button(page, game, label, "queue-places")._replace(style=ButtonStyle.primary)]
    outcomes = {"We won": "won", "We lost": "lost"}
    if page.results.draws and (_scores(page.results, is_draw=True) or not page.results.scores):
        outcomes["Draw"] = "draw"
    return [
        _button(page, game, label, "queue-outcome", outcome)._replace(style=ButtonStyle.primary)
        for label, outcome in outcomes.items()
    ]


def _scores(rules: Results, is_draw: bool) -> list[str]:
    return [key for key in rules.scores if (len(set(key.split("-"))) == 1) == is_draw]


def _pinging(message: Message, users: list[int], words: str) -> Message:
    message.content = f"{' '.join(f'<@{user}>' for user in users)} {words}"
    message.ping_users = users
    return message


def _button(page: QueuePage, game: QueueGame, label: str, action: str, *args: object) -> Button:
    return Button(label, page.league.id, action, (game.id, *args))
