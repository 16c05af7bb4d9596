import discord
import pytest

from bot.delivery.roles.grants import CHANGES_PER_RUN
from tests.server import labels, words

ADMIN = discord.Permissions(manage_guild=True, manage_roles=True)


@pytest.fixture
def admin(server):
    """An organizer who may give the roles that are created after theirs."""
    return server.member("Admin", server.guild.create_role("Admins", permissions=ADMIN))


async def new_role(server, name, **fields):
    role = server.guild.create_role(name, **fields)
    await server.env.settle()
    return role


async def add_tier(server, admin, name="Gold", league="Ladder", **threshold):
    role = await new_role(server, name)
    await server.run(admin, "league tiers", role=role, league=league, **threshold)
    return role


async def edit_role(server, role_id, **changes):
    server.env.backend.edit_role(server.guild.id, role_id, changes)
    await server.env.settle()
    await server.wait(minutes=1)


def holders(server, role):
    members = server.env.backend.get_guild(server.guild.id).members
    return {user_id for user_id, member in members.items() if role.id in member.role_ids}


def role_requests(server):
    return [r for r in server.env.http_requests if "/members/" in r.path and "/roles/" in r.path]


async def test_a_player_has_only_the_best_tier_they_qualify_for(server, admin):
    await server.create()
    silver = await add_tier(server, admin, "Silver", rating=1200)
    gold = await add_tier(server, admin, "Gold", rating=1216)
    first = await add_tier(server, admin, "First", rank=1)
    await server.play(server.ann, server.bo)
    assert [holders(server, r) for r in (first, gold, silver)] == [{server.ann.id}, set(), set()]

    await server.play(server.cy, server.di)
    await server.play(server.cy, server.bo)
    await server.play(server.di, server.bo)
    assert holders(server, first) == {server.cy.id}
    assert holders(server, gold) == {server.ann.id}
    assert holders(server, silver) == set()  # Di has 1199
    listing = await server.says(server.boss, "league tiers")
    assert listing.index("first place: 1 player") < listing.index("1216") < listing.index("1200")


async def test_a_rating_qualifies_as_it_is_shown(server, admin):
    await server.create()
    gold = await add_tier(server, admin, rating=1185)
    await server.play(server.ann, server.bo)
    await server.play(server.ann, server.cy)  # 1184.736
    assert holders(server, gold) == {server.ann.id, server.cy.id}


async def test_a_changed_or_removed_tier_takes_its_role_back(server, admin):
    await server.create()
    await server.play(server.ann, server.bo)
    gold = await add_tier(server, admin, rank=2)
    assert holders(server, gold) == {server.ann.id, server.bo.id}
    listing = await server.run(admin, "league tiers", role=gold, rank=1)
    assert labels(listing) == ["Remove: first place"]
    assert holders(server, gold) == {server.ann.id}

    await server.restart()
    assert "none yet" in words(await server.press(admin, listing, "Remove: first place"))
    assert holders(server, gold) == set()
    assert server.sql("SELECT * FROM role_grants") == []


async def test_discord_is_asked_only_for_what_changed(server, admin):
    await server.create()
    await add_tier(server, admin, rank=1)
    for _ in range(3):
        await server.play(server.ann, server.bo)
    assert [request.method for request in role_requests(server)] == ["PUT"]


async def test_an_incomplete_or_repeated_tier_is_refused(server, admin):
    await server.create()
    await add_tier(server, admin, rank=3)
    role = await new_role(server, "Other")
    for options in {"role": role}, {"rank": 1}, {"role": role, "rank": 1, "rating": 1300}:
        assert "either a rating or a rank" in await server.refused(admin, "league tiers", **options)
    assert "the top 3" in await server.refused(admin, "league tiers", role=role, rank=3)


@pytest.mark.parametrize(
    ("command", "options"),
    [("league tiers", {"rank": 1}), ("competition role", {"title": "phoenix"})],
)
async def test_only_a_plain_role_that_the_organizer_could_give_is_taken(
    server, admin, command, options
):
    await server.create("circuit")
    plain, staff, janitor = [await new_role(server, n) for n in ("Plain", "Staff", "Janitor")]
    await server.run(server.boss, "league settings", organizer_role=staff)
    server.guild.create_text_channel(
        "chat", overwrites={janitor: discord.PermissionOverwrite(manage_messages=True)}
    )
    bans = discord.Permissions(ban_members=True)
    attempts = [
        (server.ann, plain, "Only organizers"),
        (server.boss, plain, "You need Manage Roles"),
        (admin, server.guild.default_role, "Everyone has"),
        (admin, await new_role(server, "App", managed=True), "managed"),
        (admin, await new_role(server, "Mods", permissions=bans), "Ban Members"),
        (admin, janitor, "Manage Messages"),
        (admin, staff, "organizers of a league"),
        (admin, await new_role(server, "High", position=50), "not below your highest role"),
    ]
    for actor, role, cause in attempts:
        assert cause in await server.refused(actor, command, role=role, **options)


async def test_a_role_that_gains_powers_is_no_longer_given_but_is_still_taken(server, admin):
    await server.create()
    gold = await add_tier(server, admin, rank=1)
    await server.play(server.ann, server.bo)
    await edit_role(server, gold.id, permissions=discord.Permissions(kick_members=True).value)
    await server.play(server.bo, server.ann)
    assert holders(server, gold) == set()
    assert "Kick Members" in await server.says(server.boss, "league review")


async def test_a_role_above_the_bot_waits_and_holds_up_no_other(server, admin):
    await server.create()
    gold = await add_tier(server, admin, "Gold", rank=1)
    silver = await add_tier(server, admin, "Silver", rank=2)
    await edit_role(server, gold.id, position=50)
    await server.play(server.ann, server.bo)
    await server.wait(hours=3)
    assert (holders(server, gold), holders(server, silver)) == (set(), {server.bo.id})
    assert len(role_requests(server)) == 1
    for command in "league review", "league tiers":
        assert '"Gold". Move my role above it' in await server.says(server.boss, command)

    await edit_role(server, gold.id, position=1)
    assert holders(server, gold) == {server.ann.id}
    assert "Nothing needs you" in await server.says(server.boss, "league review")


async def test_without_manage_roles_discord_is_not_asked(server, admin):
    await server.create()
    gold = await add_tier(server, admin, rank=1)
    own = server.guild.me.top_role
    allowed = own.permissions.value
    await edit_role(server, own.id, permissions=allowed & ~ADMIN.value)
    await server.play(server.ann, server.bo)
    assert role_requests(server) == []
    assert "Give me Manage Roles" in await server.says(server.boss, "league review")
    await edit_role(server, own.id, permissions=allowed)
    assert holders(server, gold) == {server.ann.id}


async def test_a_refusal_by_discord_is_not_repeated_with_every_result(server, admin):
    await server.create()
    gold = await add_tier(server, admin, rank=5)
    server.env.inject_error("PUT", "*/roles/*", status=403, message="Two factor is required")
    for loser in server.bo, server.cy, server.di:
        await server.play(server.ann, loser)
    assert len(role_requests(server)) == 1
    assert "Two factor is required" in await server.says(server.boss, "league review")
    assert len(holders(server, gold)) == 4


async def test_a_deleted_role_is_reported_until_its_tier_is_removed(server, admin):
    await server.create()
    gold = await add_tier(server, admin, rank=1)
    await server.play(server.ann, server.bo)
    server.env.backend.delete_role(server.guild.id, gold.id)
    await server.play(server.bo, server.ann)
    assert len(role_requests(server)) == 1
    assert "first place has been deleted" in await server.says(server.boss, "league review")
    await server.press(admin, await server.run(admin, "league tiers"), "Remove: first place")
    assert "Nothing needs you" in await server.says(server.boss, "league review")


async def test_a_member_who_left_gets_the_role_when_seen_again(server, admin):
    await server.create()
    await server.play(server.ann, server.bo)
    server.guild.remove_member(server.ann)
    gold = await add_tier(server, admin, rank=2)
    server.guild.remove_member(server.bo)
    await server.wait(days=2)
    assert len(role_requests(server)) == 2
    assert "Nothing needs you" in await server.says(server.boss, "league review")

    ann, bo = (server.guild.add_member(each.user) for each in (server.ann, server.bo))
    await server.run(ann, "rules")
    assert holders(server, gold) == {ann.id}
    await bo.react(server.card(1), "👍")
    assert holders(server, gold) == {ann.id, bo.id}


async def test_members_who_come_back_get_the_role_within_a_day(server, admin, monkeypatch):
    monkeypatch.setattr("bot.delivery.roles.grants.SECONDS_BETWEEN_RUNS", 1)  # passes in real time
    monkeypatch.setattr("bot.delivery.roles.grants.CHANGES_PER_RUN", 1)
    await server.create()
    await server.play(server.ann, server.bo)
    gold = await add_tier(server, admin, rank=2)
    await server.wait(minutes=1)
    for member in server.ann, server.bo:
        server.guild.remove_member(member)
    await server.wait(days=1)
    await server.wait(minutes=1)
    for member in server.ann, server.bo:
        server.guild.add_member(member.user)
    await server.restart()
    assert holders(server, gold) == set()
    await server.wait(days=1)
    await server.wait(minutes=1)
    assert holders(server, gold) == {server.ann.id, server.bo.id}
    assert len(role_requests(server)) == 4


async def test_a_role_of_two_leagues_stays_while_either_gives_it(server, admin):
    await server.create()
    await server.create(name="Blitz")
    gold = await add_tier(server, admin, rank=1)
    await server.run(admin, "league tiers", role=gold, rank=1, league="Blitz")
    for league in "Ladder", "Blitz":
        await server.play(server.ann, server.bo, league=league)
    await server.play(server.bo, server.ann, league="Ladder")
    assert holders(server, gold) == {server.ann.id, server.bo.id}
    await server.play(server.bo, server.ann, league="Blitz")
    assert holders(server, gold) == {server.bo.id}


async def test_many_changes_are_paced_and_cards_go_out_meanwhile(server, admin, monkeypatch):
    # SimCord would sit through a shorter pause in real time.
    monkeypatch.setattr("bot.delivery.roles.grants.SECONDS_BETWEEN_RUNS", 59)
    await server.create()
    members = [server.member(f"P{number}") for number in range(45)]
    for first in range(0, len(members), 15):
        listed = ", ".join(f"{each.mention} 1500" for each in members[first : first + 15])
        await server.run(server.boss, "player rating", player=listed)
    gold = await add_tier(server, admin, rating=1400)
    card = await server.play(server.ann, server.bo)
    assert "1200 to 1216" in words(card)
    assert len(holders(server, gold)) == CHANGES_PER_RUN

    await server.restart()
    for _ in range(4):
        await server.wait(minutes=1)
    assert holders(server, gold) == {each.id for each in members}
    assert len(role_requests(server)) == len(members)


async def crown(server, title, name):
    await server.wait(hours=1)
    await server.run(server.boss, "competition record", title=title, ended="now", placings=name)


async def test_a_title_role_moves_with_the_title(server, admin):
    await server.create("circuit")
    await server.play(server.ann, server.bo)
    role = await new_role(server, "Phoenix")
    assert "vacant" in await server.says(admin, "competition role", title="Phoenix Cup", role=role)
    await crown(server, "phoenix", "Ann")
    assert holders(server, role) == {server.ann.id}
    await crown(server, "phoenix", "Bo")
    assert holders(server, role) == {server.bo.id}

    shown = await server.run(admin, "competition role", title="phoenix")
    assert "That is **Bo**" in words(shown)
    assert "carries no role" in words(await server.press(admin, shown, "Remove the role"))
    assert holders(server, role) == set()


async def test_a_role_of_two_titles_stays_with_whoever_holds_either(server, admin):
    await server.create("circuit")
    await server.play(server.ann, server.bo)
    role = await new_role(server, "Title holder")
    for title in "phoenix", "csl-open":
        await server.run(admin, "competition role", title=title, role=role)
        await crown(server, title, "Ann")
    await crown(server, "csl-open", "Bo")
    assert holders(server, role) == {server.ann.id, server.bo.id}


async def test_an_unclear_title_is_refused(server, admin):
    await server.create("circuit")
    for typed in "CSL", "Wimbledon":
        assert "Which title" in await server.refused(admin, "competition role", title=typed)
    await server.create(name="Plain")
    said = await server.refused(admin, "competition role", title="phoenix", league="Plain")
    assert "has no titles" in said
