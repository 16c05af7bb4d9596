"""Crawls leagues that are full of private things, and of names that look like markup."""

import csv
import html
import re
from urllib.parse import urljoin

import pytest

from bot.files.presets import preset_text
from bot.views.pictures.canvas import Canvas
from bot.web.routes import ROUTES
from tests.server import CROSS
from tests.web.test_table import agree

pytestmark = pytest.mark.usefixtures("without_threads")

MARKUP, FORMULA = "\"'><x-y onx=1>**b**", "=SUM(1)"
PROOF = "secret.png", b"\x89PNG\r\n\x1a\nsecret"
LINK = re.compile(r'(?:href="|og:image" content=")([^"#]+)')


async def test_no_page_leaks_anything_private_or_unescaped(site, server, monkeypatch):
    drawn, write = [], Canvas._write
    monkeypatch.setattr(Canvas, "_write", lambda *given: drawn.append(given[3]) or write(*given))
    site.website.renders.burst = 10_000
    hidden, marked, formula = (server.member(name) for name in ("Secreta", MARKUP, FORMULA))
    accounts = hidden, marked, formula, server.boss, server.ann, server.guild, server.channel
    private = ["secret", "dispute", "worth a look", *(str(each.id) for each in accounts)]
    reached = set()
    for fill in fill_a_circuit, fill_a_team_league:
        await fill(server, hidden, marked, formula)
        await site.publish()
        drawn.clear()
        pages = await crawl(site)
        for path, page in pages.items():
            kind = page.headers["Content-Type"]
            shown = " ".join(drawn) if kind == "image/png" else html.unescape(page.html)
            shown = (shown + repr(page.headers)).lower()
            assert not [each for each in private if each in shown], path
            if kind.startswith(("text/html", "image/svg")):
                assert not re.search(r"<x-y|[\"']&gt;&lt;x-y|['\"]><x|\sstyle=", page.html), path
                assert "&amp;lt;" not in page.html and "\\*" not in page.html, path
            elif kind.startswith("text/csv"):
                cells = [cell for row in csv.reader(page.html.splitlines()) for cell in row]
                assert f"'{FORMULA}" in cells and FORMULA not in cells
            reached |= {each for each in ROUTES if each.pattern.fullmatch(path.partition("?")[0])}
        # The crawl has seen the places where these names would be.
        assert MARKUP in pages["results"].text and "Hidden" in pages["results.json"].html
        assert "Hidden" in " ".join(drawn)
    assert [each.path for each in ROUTES if each not in reached] == []


async def crawl(site):
    """Every page that a link leads to, and every route with each number that a link has."""
    waiting, pages = [each.path for each in ROUTES if not each.pattern.groups], {}
    guessed = set(waiting) - {""}
    while waiting:
        if (path := waiting.pop()) in pages:
            continue
        page = pages[path] = await site.get(path, None)
        assert page.status == 200 or (page.status == 404 and path in guessed), path
        if page.headers["Content-Type"].startswith("text/html"):
            links = [urljoin(site.address, html.unescape(each)) for each in LINK.findall(page.html)]
            own = [each.removeprefix(site.address) for each in links if site.address in each]
            waiting += [each for each in own if "sort=" not in each]
            if re.fullmatch(r"\w+/\d+", path):
                guessed.add(f"{path}.json")
                waiting.append(f"{path}.json")
    return {path: page for path, page in pages.items() if page.status == 200}


async def fill_a_circuit(server, hidden, marked, formula):
    boss, secret = server.boss, {"reason": "Secret reason"}
    await server.create("circuit", f"{MARKUP} league")
    rules = preset_text("circuit") + f"\n[alpha]\nname = '''{MARKUP}'''\n"
    await agree(server, "league rules", file=("rules.toml", rules.encode()))
    await server.play(hidden, marked, note="Secret note", proof=PROOF)
    await server.run(marked, "dispute", match=1, note="Secret complaint", **secret)
    await server.enter(formula, hidden)
    await server.run(boss, "result edit", match=2, score="2-1", **secret)
    await formula.react(await server.report(marked, formula, note="Secret note"), CROSS)
    await server.run(formula, "dispute", match=3, proof=PROOF, **secret)
    await server.run(boss, "player deduct", player=marked.mention, points="1", **secret)
    await server.run(boss, "player add", name="Walk-in")
    await server.run(boss, "player rating", player="Walk-in", rating=1600, **secret)
    everyone = ", ".join(each.mention for each in (hidden, marked, formula))
    await server.run(
        boss, "competition record", title="phoenix", ended="2025-12-20", placings=everyone
    )
    night = {"name": f"Secreta {MARKUP}", "format": "swiss", "series": f"Secreta's {MARKUP}"}
    await server.run(boss, "competition open", **night)
    await server.run(boss, "competition enter", players=f"{everyone}, Walk-in")
    await server.run(boss, "competition start")
    await server.run(boss, "competition forfeit", player=hidden.mention, **secret)
    await server.run(hidden, "web", name="hidden")


async def fill_a_team_league(server, hidden, marked, formula):
    boss = server.boss
    await server.create("teams", "Teams")
    rosters = {MARKUP: (marked, hidden), FORMULA: (formula,), "Secret team": (server.ann,)}
    for name, members in rosters.items():
        mentions = " ".join(each.mention for each in members)
        await server.run(boss, "team create", name=name, members=mentions)
    await server.run(formula, "team add", members=server.member("Secret invitee").mention)
    await server.run(boss, "competition open", name="Secret team cup", format="round robin")
    await server.run(boss, "competition enter", players=", ".join(rosters))
    await server.run(boss, "competition start")
    await server.enter(marked, formula, note="Secret note")
    await server.enter(server.ann, marked)
    await server.run(boss, "competition withdraw", player=FORMULA, reason="Secret reason")
    await server.run(boss, "player award", player=FORMULA, points="1", reason="Secret reason")
    await server.run(hidden, "web", name="hidden")
    await server.run(boss, "web", name="hidden", player="Secret team")
