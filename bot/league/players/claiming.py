"""Claims: a member picks a player who has no account as their own, and an organizer decides."""

import re
from difflib import SequenceMatcher
from functools import cache, partial
from typing import NamedTuple

from anyascii import anyascii

from bot.files.names import name_key
from bot.league.base import enrolment
from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.league.base.member import Member
from bot.league.base.snapshot import Snapshot
from bot.league.base.workers import compute
from bot.league.players import linking
from bot.rules.competitions.edition import Status
from bot.rules.errors import Refusal
from bot.store import claims, links, outbox
from bot.store.claims import Claim
from bot.store.links import Link
from bot.store.players import Player
from bot.store.sql import Db

WORD = re.compile("[a-z]+")
LIKELY = 0.75
# Each one pings the organizers.
MOST_CLAIMS = 5


class Offer(NamedTuple):
    likely: list[Player]  # the likeliest first
    everyone: list[Player]  # by name


async def offer(context: LeagueContext) -> Offer | None:
    """Made once: at a member's first report, or at a later one if a name like theirs turns up."""
    snapshot, actor = await context.snapshot(), context.actor
    player = snapshot.by_user.get(actor.user_id)
    if player is None or snapshot.rules.has_teams or len(snapshot.by_user) == len(snapshot.players):
        return None
    async with context.store.read() as db:
        if await claims.of_user(db, context.league.id, actor.user_id):
            return None
        if await links.of_player(db, context.league.id, player.id):
            return None
        is_first = await claims.reports_made(db, player.id) <= 1
    found = await candidates(context)
    if not (found.everyone if is_first else found.likely):
        return None
    async with context.store.write() as db:
        await claims.add(
            db, context.league.id, Claim(0, actor.user_id, actor.name, None, "offered")
        )
    return found


async def candidates(context: LeagueContext) -> Offer:
    return await compute(_candidates, await context.snapshot(), context.actor)


async def claim(context: LeagueContext, player_id: int) -> Claim:
    async with context.change("claim") as change:
        player, actor = enrolment.by_id(change.snapshot, player_id), context.actor
        if not can_be_claimed(player):
            raise Refusal(f"{player.name} can't be claimed now. If that is you, ask an organizer.")
        earlier = await claims.of_user(change.db, change.league_id, actor.user_id)
        if sum(each.state != "offered" for each in earlier) >= MOST_CLAIMS:
            raise Refusal(f"You have made {MOST_CLAIMS} claims. Ask an organizer to link you.")
        for each in earlier:
            if each.state == "waiting" and each.player_id == player.id:
                raise Refusal("The organizers have been asked already, and will answer.")
            if each.state == "waiting":
                await claims.update(change.db, each, state="withdrawn")
        made = Claim(0, actor.user_id, actor.name, player.id, "waiting")
        made = await claims.add(change.db, change.league_id, made)
        await change.send("claim", [made.id, made.state])
        change.log(players=[player.id])
        return made


async def withdraw(context: LeagueContext) -> None:
    async with context.services.write(context.league.id) as db:
        for each in await claims.of_user(db, context.league.id, context.actor.user_id):
            if each.state == "waiting":
                await claims.update(db, each, state="withdrawn")
                await outbox.put(db, context.league.id, "settle-notices", None, context.now())


async def approve(context: LeagueContext, claim_id: int) -> Link | linking.Preview:
    """One press does it, unless matches would stop counting: those are shown first."""
    try:
        async with context.ruling("player link", silent=True) as change:
            asked = await _waiting(change, claim_id)
            plan = await linking.make_plan(change.db, change.snapshot, *_parties(asked))
            if plan.between:
                raise _MustAsk
            return await linking.carry_out(change, plan)
    except _MustAsk:
        return await linking.preview(context, *_parties(asked))


async def decline(context: LeagueContext, claim_id: int) -> Claim:
    async with context.ruling("claim declined") as change:
        asked = await _waiting(change, claim_id)
        await claims.update(change.db, asked, state="declined")
        await change.send("claim", [asked.id, "declined"])
        change.log(players=[asked.player_id or 0])
        return asked


async def fetch(db: Db, league_id: int, claim_id: int) -> Claim:
    found = await claims.get(db, league_id, claim_id)
    if found is None:
        raise Refusal("That claim is gone. /player link ties a player to a member.")
    return found


def can_be_claimed(player: Player) -> bool:
    return player.user_id is None and not player.is_removed


class _MustAsk(Exception):
    """Rolls the transaction back, so that the organizer can be asked first."""


async def _waiting(change: Change, claim_id: int) -> Claim:
    found = await fetch(change.db, change.league_id, claim_id)
    if found.state != "waiting":
        raise Refusal(f"That claim has been {found.state} already.")
    return found


def _parties(asked: Claim) -> tuple[int, Member]:
    return asked.player_id or 0, Member(asked.user_id, asked.user_name)


def _candidates(snapshot: Snapshot, member: Member) -> Offer:
    """Two who took part in one competition can't be merged, so they are not offered."""
    name, own = member.name, snapshot.by_user.get(member.user_id)
    rivals = {
        rival
        for edition in snapshot.facts.editions.values()
        if own and edition.status is Status.STARTED and own.id in edition.entrants
        for rival in edition.entrants
    }
    everyone = sorted(
        (p for p in snapshot.players.values() if can_be_claimed(p) and p.id not in rivals),
        key=lambda player: anyascii(player.name).casefold(),
    )
    own_key, own_words = name_key(name), _words(name)
    like = cache(partial(_likeness, own_words))  # names that differ only in digits are alike
    likeness = {
        player: 3 if snapshot.name_keys[player] == own_key else like(_words(player.name))
        for player in everyone
    }
    likely = [player for player in everyone if likeness[player] >= LIKELY]
    return Offer(sorted(likely, key=lambda player: -likeness[player]), everyone)


def _words(name: str) -> tuple[str, ...]:
    return tuple(WORD.findall(anyascii(name).lower()))


def _likeness(ours: tuple[str, ...], theirs: tuple[str, ...]) -> float:
    """Of two names that differ: above 1 for a shared word, and below it for a near spelling."""
    if not ours or not theirs:
        return 0
    matcher = SequenceMatcher(None, "".join(ours), "".join(theirs))
    if any(len(word) > 1 for word in {*ours} & {*theirs}):
        return 1 + matcher.ratio()
    if any(len(a) > 2 < len(b) and (a in b or b in a) for a in ours for b in theirs):
        return max(LIKELY, matcher.ratio())
    return matcher.ratio() if matcher.quick_ratio() >= LIKELY else 0
