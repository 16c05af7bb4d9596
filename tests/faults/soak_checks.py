"""What must hold once the bot has caught up. The crowd's own record is the reference."""

import re
from collections import Counter, defaultdict
from itertools import combinations
from statistics import mean

from bot.store import file
from bot.store.sql import VISIBLE
from tests.faults.hosted import answer_of
from tests.server import CROSS, TICK, words

STATES = {TICK: "confirmed", CROSS: "disputed", None: "pending"}
TITLES = {"pending": "waiting for confirmation"}


def check_all(crowd):
    """Gives the figures."""
    stored = check_results(crowd)
    check_cards(crowd, stored)
    confirmed = [crowd.reports[score] for score in stored if stored[score][1] == "confirmed"]
    duels = [[[each.winner], [each.loser]] for each in confirmed]
    check_live_table(crowd.hosted, crowd.hosted.channel, duels)
    check_welcomes(crowd)
    file.check(crowd.hosted.database)
    return {
        "reports made": len(crowd.reports),
        "reports acknowledged": sum(bool(_number(each)) for each in crowd.reports.values()),
        "reports stored, each with one true card": len(stored),
        "confirmed": len(confirmed),
        "reports stored after a question": sum(crowd.reports[s].is_another_game for s in stored),
        "announcements": check_announcements(crowd, confirmed),
        **check_groups(crowd.groups),
        **crowd.queuers.check(),
        **crowd.challengers.check(),
        **check_notices(crowd, stored),
        "tables posted": check_tables(crowd),
        **check_imports(crowd),
    }


def check_results(crowd):
    """Gives each stored report's number and state by its score, in the order of play."""
    rows = crowd.hosted.sql(
        """SELECT score, id, state FROM results r JOIN participants p
           ON (p.league_id, result_id, side) = (r.league_id, id, 0)
           WHERE r.league_id = (SELECT id FROM leagues WHERE name = 'Event')
           ORDER BY played_at, id"""
    )
    stored = {int(score): (number, state) for score, number, state in rows}
    assert len(stored) == len(rows), "a report is stored twice"
    for score, report in crowd.reports.items():
        if number := _number(report):
            assert stored.get(score, (None,))[0] == number, f"acknowledged #{number} is lost"
        if report.is_questioned and not report.is_another_game:
            assert score not in stored, "a report is stored before its question is answered"
    for score, (number, state) in stored.items():
        wanted = _possible_states(crowd.reports[score])
        assert state in wanted, f"#{number} is {state}, and should be {' or '.join(wanted)}"
    return stored


def _possible_states(report):
    if not report.cancelling:
        return [STATES[report.reaction]]
    return ["cancelled"] if answer_of(report.cancelling) else ["cancelled", "disputed"]


def check_cards(crowd, stored):
    cards = list(crowd.cards())
    counts = Counter(score for score, _ in cards)
    assert counts == Counter(stored.keys()), "a card is missing or repeated"
    for score, card in cards:
        number, state = stored[score]
        title = f"Match #{number}: {TITLES.get(state, state)}"
        assert card.embeds[0]["title"] == title, "a card is stale"
        if state == "pending":
            assert [each.emoji for each in card.reactions] == [TICK, CROSS], "a card is bare"


def check_groups(groups):
    """Doubles and pods count at their quorum, and until then their cards show who has agreed."""
    rows = groups.hosted.sql(
        "SELECT note, id, state FROM results WHERE note IS NOT NULL ORDER BY played_at, id"
    )
    stored = {groups.games[int(note.split()[1])]: (number, state) for note, number, state in rows}
    assert len(stored) == len(rows), "a game is stored twice"
    for game in groups.games:
        if number := _number(game):
            assert stored.get(game, (None,))[0] == number, f"acknowledged #{number} is lost"
    cards = list(groups.cards())
    assert Counter(game for game, _ in cards) == Counter(stored.keys()), "a card is missing"
    for game, card in cards:
        number, state = stored[game]
        assert state == game.state, f"#{number} is {state}, and should be {game.state}"
        title = f"Match #{number}: {TITLES.get(state, state)}"
        assert card.embeds[0]["title"] == title, "a card is stale"
        if state != "confirmed":
            agreed = {game.sides[0][0], *game.agreers}
            assert groups.ticked(card) == agreed, f"an agreement to #{number} is lost"
    confirmed = [game for game in stored if game.state == "confirmed"]
    check_live_table(groups.hosted, groups.channel, [game.sides for game in confirmed])
    return {
        "doubles and pods stored": len(stored),
        "doubles confirmed": sum(len(game.sides) == 2 for game in confirmed),
        "pods confirmed": sum(len(game.sides) == 4 for game in confirmed),
        "confirmed with a kill between the agreements": sum(len(g.lives) > 1 for g in confirmed),
        "agreed to, and not counted": sum(g.state != "confirmed" for g in stored if g.agreers),
    }


def check_live_table(hosted, channel, games):
    """Against Elo worked out here, which a game counted twice or not at all would upset."""
    ratings = defaultdict(lambda: 1200.0)
    for sides in games:
        before = [([*map(_name, side)], mean(ratings[_name(p)] for p in side)) for side in sides]
        for (winners, ahead), (losers, behind) in combinations(before, 2):
            gain = 32 / (1 + 10 ** ((ahead - behind) / 400)) / (len(sides) - 1)
            for winner, loser in zip(winners, losers, strict=True):
                ratings[winner] += gain
                ratings[loser] -= gain
    (live,) = hosted.posts("Live table", channel)
    shown = dict(re.findall(r"`[ \d=]+` (\w+) \*\*(\d+)\*\*", words(live)))
    assert shown == {name: f"{rating:.0f}" for name, rating in ratings.items()}, "a stale table"
    assert live.pinned


def check_announcements(crowd, confirmed):
    """Every third loss unlocks a booster."""
    said = [message.content for message in crowd.public(crowd.hosted.channel)]
    unlocked = Counter()
    for name, amount in re.findall(r"\*\*(\w+)\*\* unlocked (a|\d+) booster", "\n".join(said)):
        unlocked[name] += 1 if amount == "a" else int(amount)
    losses = Counter(_name(report.loser) for report in confirmed)
    earned = Counter({name: lost // 3 for name, lost in losses.items()})
    assert unlocked == earned, f"boosters announced: {unlocked}; earned: {earned}"
    return sum(each.startswith(("🎁", "🐺")) for each in said)


def check_notices(crowd, stored):
    """Every dispute has one notice, which loses its buttons when the report is cancelled."""
    notices = list(crowd.notices())
    disputed = [score for score, report in crowd.reports.items() if report.reaction == CROSS]
    assert sorted(score for score, _ in notices) == disputed, "a notice is lost or repeated"
    for score, notice in notices:
        number, state = stored[score]
        is_open = state == "disputed"
        news = "is disputed" if is_open else "is now cancelled"
        assert news in notice.content, f"the notice of #{number} is stale"
        assert bool(notice.components) == is_open, f"the notice of #{number} has the wrong buttons"
    settled = sum(stored[score][1] == "cancelled" for score in disputed)
    return {"notices": len(notices), "notices edited in place": settled}


def check_welcomes(crowd):
    for channel in crowd.hosted.channel, crowd.archive, crowd.groups.channel:
        assert sum(map(_is_welcome, crowd.public(channel))) == 1, "a welcome is lost or repeated"


def check_tables(crowd):
    acknowledged = sum(bool(answer_of(asked)) for asked in crowd.posts)
    ((saved,),) = crowd.hosted.sql("SELECT count(*) FROM audit WHERE action = 'league post'")
    tables = [each for each in crowd.public(crowd.archive) if not _is_welcome(each)]
    assert acknowledged <= saved == len(tables), "a table is lost or repeated"
    return saved


def check_imports(crowd):
    counts = dict(
        crowd.hosted.sql(
            f"""SELECT (SELECT name FROM players WHERE id = player_id), count(*)
                FROM results r JOIN participants p
                ON (p.league_id, result_id, side) = (r.league_id, id, 0)
                WHERE source = 'import' AND {VISIBLE} GROUP BY 1"""
        )
    )
    for number, upload in enumerate(crowd.uploads):
        allowed = [upload.rows] if upload.is_acknowledged else [0, upload.rows * upload.is_pressed]
        assert counts.get(f"Home {number}", 0) in allowed, f"import {number} is partial or lost"
    return {
        "imports confirmed": sum(upload.is_pressed for upload in crowd.uploads),
        "imports acknowledged": sum(upload.is_acknowledged for upload in crowd.uploads),
        "imports present, each whole": len(counts),
        "rows imported": sum(counts.values()),
    }


def _is_welcome(message):
    return message.content.startswith("👋 Welcome")


def _number(report):
    answer = answer_of(report.asked)
    found = answer and re.match(r"Match #(\d+) is", answer.content)
    return int(found[1]) if found else None


def _name(member):
    return member.user.global_name
