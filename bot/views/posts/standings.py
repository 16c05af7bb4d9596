"""The answer to /competition post."""

from bot.league.posts.standings import MOST_LIVE, Posted
from bot.store.leagues import League
from bot.views import text
from bot.views.message import Button, Message


def posted_message(league: League, posted: Posted, live: bool | None) -> Message:
    standings = f"The standings of **{text.one_line(posted.name, 100)}**"
    channel = f"<#{league.posts_channel}>"
    words = {
        None: f"{standings} are on their way to {channel}.",
        True: f"{standings} will stay up to date in one message in {channel}.",
        False: f"{standings} are no longer kept up to date.",
    }[live]
    if posted.has_stopped_oldest:
        words += f" A league can have {MOST_LIVE} such messages, so the oldest has stopped."
    label = "Stop updating" if posted.is_live else "Keep it live"
    args = posted.subject.key, int(not posted.is_live)
    return Message(words, buttons=[[Button(label, league.id, "live-standings", args)]])
