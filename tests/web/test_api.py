"""JSON and CSV. `site.get` holds each JSON reply to the OpenAPI file."""

import re

import pytest
from fastjsonschema import JsonSchemaException

from bot.cli.main import main
from bot.web.responses import is_for_programs
from bot.web.routes import ROUTES
from tests.web import openapi
from tests.web.test_table import agree

pytestmark = pytest.mark.usefixtures("without_threads")

SHEET = """date,player1,player2,score1,score2
2025-12-01 19:00,Ann,Zoë,2,0
2025-12-01 20:00,Ann,'=1+1,1,1
2025-12-02 19:00,Zoë,Ann,3,1
"""


async def test_the_table_results_and_players(site, server, tmp_path, capsysbinary, monkeypatch):
    monkeypatch.setattr("bot.queries.site.results.PAGE_RESULTS", 2)
    await server.create()
    await agree(server, "league import", file=("games.csv", SHEET.encode()))
    await site.publish()
    (tmp_path / "games.csv").write_text(SHEET)
    for form in "json", "csv":
        main(["table", str(tmp_path / "games.csv"), "--rules", "elo", "--format", form])
        table = await site.get(f"table.{form}")
        assert table.body == capsysbinary.readouterr().out
        again = await site.get(f"table.{form}", 304, If_None_Match=table.headers["ETag"])
        assert again.headers["Access-Control-Allow-Origin"] == "*"
    assert b",'=1+1," in table.body
    assert "Access-Control-Allow-Origin" not in (await site.get()).headers

    first = (await site.get("results.json")).json
    last = (await site.get(first["next"])).json
    assert [each["id"] for each in first["results"] + last["results"]] == [3, 2, 1]
    assert (first["total"], last["page"], last["next"]) == (3, 2, None)
    assert last["results"][0]["played_at"] == "2025-12-01T19:00:00Z"
    winner = last["results"][0]["sides"][0]
    (ann,) = winner["players"]
    assert (winner["score"], ann["name"], ann["rating_after"]) == (2, "Ann", 1216)

    await agree(server, "league season", ratings="reset")
    now = (await site.get(f"players/{ann['id']}.json")).json
    then = (await site.get(f"players/{ann['id']}.json?season=1")).json
    assert (now["season"], now["rating"], now["total"], now["opponents"]) == (2, 1200, 3, [])
    assert then["record"] == {"played": 3, "wins": 1, "draws": 1, "losses": 1}
    assert then["ratings"][-1]["rating"] == then["rating"] < 1200
    assert [each["name"] for each in then["opponents"]] == ["Zoë", "=1+1"]
    assert then["next"].endswith(".json?season=1&page=2")
    assert (await site.get("results.json?season=2")).json["results"] == []
    assert (await site.get("openapi.json")).json["servers"] == [{"url": site.address[:-1]}]

    causes = {
        "players/99.json": "no such player",
        "results.json?season=9": "no season 9",
        "results.json?page=x": "whole number",
        "table.csv?by=shoe": "no such table",
        f"{site.url}/nowhere/table.json": "no league",
    }
    for path, cause in causes.items():
        problem = await site.get(path, 404)
        assert cause in problem.json["error"]
        assert problem.headers["Access-Control-Allow-Origin"] == "*"

    for wrong in first | {"secret": 1}, first | {"total": "3"}, {"results": []}:
        with pytest.raises(JsonSchemaException):
            openapi.check("results.json", 200, wrong)

    served = {
        re.sub(r"{\w+}", "{id}", f"/{route.path}"): {
            "id" if name in route.pattern.groupindex else name for name in route.kinds
        }
        for route in ROUTES
        if is_for_programs(route.path)
    }
    assert served == {
        path: {each["$ref"].rpartition("/")[2] for each in item["get"]["parameters"]}
        for path, item in openapi.DESCRIPTION["paths"].items()
    }
