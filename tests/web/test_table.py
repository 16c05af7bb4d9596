"""The front page."""

import re

import pytest

from tests.server import labels

pytestmark = pytest.mark.usefixtures("without_threads")

MARKUP = '<img src=x>"&'
SHEET = """date,player1,player2,score1,score2
2025-12-01,Ann,Zoë,2,0
2025-12-01,Ann,"<img src=x>""&",1,1
2025-12-02,Zoë,Ann,3,1
2025-12-02,Zoë,Ann,2,1
"""


async def agree(server, command, **options):
    question = await server.run(server.boss, command, **options)
    await server.press(server.boss, question, labels(question)[0])


async def test_the_table_with_movement_form_search_sort_and_seasons(site, server, monkeypatch):
    await server.create(name=f"{MARKUP} league")
    await agree(server, "league import", file=("games.csv", SHEET.encode()))
    await site.publish()
    page = await site.get()
    assert page.rows == [
        "1 ▲2 Zoë 3 2-0-1 1217",
        f"2 {MARKUP} 1 0-1-0 1201",
        "3 ▼2 Ann 4 1-1-2 1182",
    ]
    assert 'aria-label="won, drew, lost, lost"' in page.html
    assert "Latest results Tue 2 Dec 2025 #4 Zoë +16 2 Ann −16 1 #3" in page.text
    links = re.findall(r'(?:href|src|action)="([^"#][^"]*)"', page.html)
    assert all(each.startswith("/leagues/") for each in links)
    for each in links:
        if "/static/" in each:
            await site.get(site.url + each.removeprefix("/leagues"))

    async def names(query):
        return [re.search(r"Zoë|Ann|img", row)[0] for row in (await site.get(query)).rows]

    assert await names("?q=ZOE") == ["Zoë"] and await names("?q=nobody") == []
    assert await names("?sort=name") == ["img", "Ann", "Zoë"]
    assert await names("?sort=-played") == ["img", "Zoë", "Ann"]
    for each in page, await site.get(f"?q={MARKUP}"):
        assert not re.search(r"<img|<style|<script>| style=", each.html)
    monkeypatch.setattr("bot.queries.site.front.PAGE_ROWS", 2)
    assert await names("?page=2") == await names("?page=99") == ["Ann"]
    assert '?sort=wins&amp;page=2"' in (await site.get("?sort=wins")).html

    causes = {
        "?season=7": "no season 7",
        "?page=-1": "page must be a whole number",
        "?sort=shoe": "can be sorted by",
        "?by=points": "no ranking points",
        "?by=merit&year=99999": "no such table",
        "nowhere": "no such page",
    }
    for query, cause in causes.items():
        assert cause in (await site.get(query, 404)).text

    await server.run(server.boss, "league post")
    assert "▲" not in (await site.get()).text
    await agree(server, "league season", ratings="reset")
    assert (await site.get()).rows == [] and await names("?season=1") == ["Zoë", "img"]


async def test_titles_and_the_other_tables(site, server):
    await server.create("circuit")
    await server.enter(server.ann, server.bo)
    await server.run(
        server.boss, "competition record", title="phoenix", ended="2025-12-20", placings="Bo, Ann"
    )
    await site.publish()
    by_points, by_rating = await site.get(), await site.get("?by=rating")
    assert "Ranking points" in by_points.text and re.match("1 Bo Phoenix", by_points.rows[0])
    assert by_rating.rows[0].startswith("1 Ann")
    answer = await server.run(server.ann, "table", by="rating")
    assert answer.embeds[0].url == f"{site.address}?by=rating"

    await server.create("club", "Club")
    await server.enter(server.ann, server.bo, score="3-1")
    await site.publish()
    assert "Merit 2026" in (await site.get("?by=merit")).text

    await server.create("glicko", "Doubles")
    pairs = {"teammates": server.cy.mention, "also_against": server.di.mention}
    await server.enter(server.ann, server.bo, **pairs)
    await site.publish()
    page = await site.get()
    assert "#1 Ann, Cy W Bo, Di L" in page.text and "with ? is provisional" in page.text
