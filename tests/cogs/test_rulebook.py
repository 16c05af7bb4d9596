from itertools import permutations

import pytest

from bot.files.presets import preset_text
from tests.server import TICK, labels, words


def upload(text, encoding="utf-8"):
    return "rules.toml", text.encode(encoding)


async def change(server, **options):
    """Gives the question, having answered it with its first button."""
    question = await server.run(server.boss, "league rules", **options)
    await server.press(server.boss, question, labels(question)[0])
    return words(question)


async def download(server):
    answer = await server.run(server.boss, "league rules")
    return (await answer.attachments[0].read()).decode()


async def on_table(server):
    snapshot = await server.snapshot()
    table = await server.run(server.ann, "table")
    shown = words(
        await server.press(server.ann, table, "Text") if "Text" in labels(table) else table
    )
    return {player.name for player in snapshot.players.values() if f"` {player.name} " in shown}


async def test_the_file_is_downloaded_edited_and_sent_back(server):
    await server.create()
    await server.play(server.ann, server.bo)
    edited = (await download(server)).replace("k = 32", "k = 50  # größer")
    file = upload(edited.replace("\n", "\r\n"), "utf-16")
    question = await server.run(server.boss, "league rules", file=file)
    assert "rating.k: 32 → 50" in words(question) and "Ann 1216 → **1225**" in words(question)
    assert await server.ratings() == {"Ann": 1216, "Bo": 1184}

    await server.restart()
    await server.press(server.boss, question, "Recompute the season")
    assert await server.ratings() == {"Ann": 1225, "Bo": 1175}
    assert await download(server) == edited
    assert len(server.posts("rating.k: 32 → 50")) == 1
    page = await server.run(server.ann, "rating")
    why = await server.press(server.ann, page, next(x for x in labels(page) if "moved" in x))
    assert "The rules changed: **+9.0**" in words(why)


async def test_from_now_on_keeps_ratings_in_a_new_season(server):
    await server.create()
    await server.play(server.ann, server.bo)
    question = await server.run(server.boss, "league rules", k=100, start=1000)
    await server.press(server.boss, question, "From now on")
    await server.play(server.cy, server.di)
    assert await server.ratings() == {"Ann": 1216, "Bo": 1184, "Cy": 1050, "Di": 950}
    assert len(server.posts("final table of season 1")) == 1


async def test_values_are_set_in_the_file_and_its_comments_stay(server):
    await server.create("event")
    await change(server, sigma=100.5, start=1500, losses_per_pack=2, fee_covers_packs=False)
    expected = (
        preset_text("event")
        .replace("sigma = 79", "sigma = 100.5")
        .replace("start = 1200", "start = 1500")
        .replace("losses_per_pack = 3", "losses_per_pack = 2")
        .replace("packs = true", "packs = false")
    )
    assert await download(server) == expected
    assert server.posts() == []


async def test_a_club_keeps_the_factors_of_the_scores_it_had(server):
    await server.create("club")
    await change(server, add_scores="2-0 1:2, 3-1")
    await server.play(server.ann, server.bo, score="2-1")
    await server.play(server.cy, server.di, score="3-1")
    assert await server.ratings() == {"Ann": 1010, "Bo": 994, "Cy": 1009.2, "Di": 994.8}

    question = await change(server, scores="3-1, 3-0")
    assert "results.scores.2-1: removed" in question
    assert "would refuse 1 match already reported (#1)" in question
    assert (await server.ratings())["Cy"] == 1009.2
    await change(server, scores="any")
    await server.report(server.ann, server.bo)


async def test_new_boosters_are_previewed_and_not_announced_one_by_one(server):
    await server.create()
    await server.play(server.ann, server.bo)
    assert "Boosters unlocked: 0 → 1" in await change(server, losses_per_pack=1)
    assert server.posts("🎁") == []
    assert "1 pack owed" in await server.says(server.boss, "booster owed")


async def test_a_change_to_merit_alone_is_previewed(server):
    await server.create("club")
    await server.play(server.ann, server.bo, score="3-0")
    edited = preset_text("club").replace("divisor = 10", "divisor = 5")
    question = await change(server, file=upload(edited))
    assert "stays as it is" in question and "merit of 2026 changes for 1 player" in question


async def test_players_are_ranked_from_the_minimum_of_games(server):
    await server.create()
    await server.play(server.ann, server.bo)
    await server.play(server.ann, server.cy)
    assert "Off the table: 2 players" in await change(server, min_games=2)
    assert await on_table(server) == {"Ann"}
    await server.play(server.bo, server.di)
    assert await on_table(server) == {"Ann", "Bo"}


async def test_inactive_players_are_hidden_until_they_play(server):
    await server.create()
    await change(server, hide_after_days=10)
    await server.play(server.ann, server.bo)
    await server.wait(days=10)
    assert await on_table(server) == {"Ann", "Bo"}
    await server.wait(minutes=1)
    assert await on_table(server) == set()
    await server.play(server.bo, server.cy)
    assert await on_table(server) == {"Bo", "Cy"}


async def test_a_stale_question_does_not_undo_a_later_change(server):
    await server.create()
    question = await server.run(server.boss, "league rules", k=10)
    await change(server, start=1000)
    again = await server.press(server.boss, question, "Apply")
    assert "has changed since" in words(again)
    assert (await server.snapshot()).rules.rating.k == 32
    await server.press(server.boss, again, "Apply")
    system = (await server.snapshot()).rules.rating
    assert (system.k, system.start) == (10, 1000)


async def test_bad_rules_are_refused_by_their_key(server):
    await server.create()
    elo = preset_text("elo")
    assert "Only organizers" in await server.refused(server.ann, "league rules")
    for options, cause in [
        ({"k": -1}, "rating.k: must be more than 0"),
        ({"k": 32}, "nothing changes"),
        ({"sigma": 50}, "rating.sigma"),
        ({"min_games": -1}, "table.min"),
        ({"fee_covers_packs": True}, "no boosters"),
        ({"scores": "lots"}, "as a score"),
        ({"scores": "1-1"}, "nobody could win"),
        ({"file": upload(elo.replace("k = 32", "k = nan"))}, "rating.k"),
        ({"file": upload("")}, "rating: this setting is missing"),
        ({"file": upload("date,winner,loser")}, "not valid TOML"),
        ({"file": upload(elo + "#" * 200_000)}, "128 KiB"),
    ]:
        assert cause in await server.refused(server.boss, "league rules", **options)


async def test_a_title_with_an_edition_cannot_be_removed(server):
    await server.create("circuit")
    await server.run(server.boss, "competition open", title="phoenix", name="Phoenix 2026")
    without = upload(preset_text("circuit").replace('"phoenix"', '"firebird"'))
    assert "Phoenix 2026" in await server.refused(server.boss, "league rules", file=without)
    renamed = preset_text("circuit").replace('"raijin"', '"fujin"')
    assert "titles.raijin: removed" in await change(server, file=upload(renamed))


@pytest.mark.parametrize(("old", "new"), [*permutations(["elo", "club", "event", "circuit"], 2)])
async def test_another_system_gives_what_it_would_have_from_the_start(server, old, new):
    await server.create(new, "Model")
    await server.create(old)
    for league in "Model", "Ladder":
        await server.play(server.ann, server.bo, score="3-1", league=league)
        await server.play(server.bo, server.cy, score="3-0", league=league)
    await change(server, file=upload(preset_text(new)))
    assert await server.ratings() == pytest.approx(await server.ratings("Model"), abs=1e-4)


async def test_draws_left_over_from_other_rules_move_nobody_in_a_club(server):
    await server.create()
    await server.play(server.ann, server.bo, "draw")
    card = await server.report(server.ann, server.cy, "draw")
    question = await change(server, file=upload(preset_text("club")))
    assert "refuse 2 matches" in question and "a draw moves no rating" in question
    await server.cy.react(card, TICK)
    assert await server.ratings() == {"Ann": 1000, "Bo": 1000, "Cy": 1000}
    for command in "rating", "history", "table":
        await server.run(server.ann, command)


async def test_a_fit_ignores_set_ratings_and_says_so(server):
    await server.create()
    await server.run(server.boss, "player rating", player=server.ann.mention, rating=2000)
    await server.play(server.ann, server.bo)
    question = await change(server, file=upload(preset_text("event")))
    assert "set and carried ratings are ignored" in question
    assert "everyone starts level" in question
    assert (await server.ratings())["Ann"] == pytest.approx(1216.284, abs=0.001)


async def test_the_club_gap_can_be_left_unrounded(server):
    await server.create("club")
    await change(server, file=upload(preset_text("club").replace("gap = true", "gap = false")))
    await server.run(server.boss, "player rating", player=server.ann.mention, rating=1025.4)
    card = await server.play(server.ann, server.bo, score="3-0")
    assert "Gap 25.4, band up to 50" in words(card)
    assert await server.ratings() == {"Ann": 1034.4, "Bo": 995}


async def test_a_set_rating_can_hold_from_the_start(server):
    await server.create("circuit")
    edited = preset_text("circuit").replace('from = "then"', 'from = "start"')
    await change(server, file=upload(edited))
    await server.play(server.ann, server.bo)
    await server.run(server.boss, "player rating", player=server.ann.mention, rating=1230)
    assert await server.ratings() == pytest.approx({"Ann": 1248.277, "Bo": 1181.723}, abs=0.001)
    page = await server.run(server.bo, "rating")
    why = await server.press(server.bo, page, next(x for x in labels(page) if "moved" in x))
    assert "+1.7" in words(why) and "Ann 1230" in words(why)
