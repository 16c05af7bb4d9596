"""Checks the bot's requests against Discord's own description of its API."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path
from unittest.mock import patch

import fastjsonschema
from simcord.http import router

# openapi.json of github.com/discord/discord-api-spec, which is kept outside the repository.
SPEC = Path(__file__).parents[2] / "shared" / "discord" / "openapi.json"
MENTION = re.compile(r"(?<!\\)<@!?\d+>")

faults = []  # noted rather than raised, as the bot would catch the error


def install(monkeypatch):
    """SimCord and the stand-in both hand every request to this one function."""
    dispatch = router.dispatch

    def checked(backend, method, path, **request):
        if fault := fault_in(method, path, request.get("json"), request.get("params")):
            faults.append(f"{method} {path}: {fault}")
        return dispatch(backend, method, path, **request)

    if SPEC.exists():
        monkeypatch.setattr(router, "dispatch", checked)


def fault_in(method, path, body=None, query=None):
    template = _template(re.sub(r"\d{2,}", "0", path))
    operation = _spec()["paths"].get(template, {}).get(method.lower())
    if operation is None:
        return "no such route"
    known = {each["name"] for each in operation.get("parameters", ())}
    if unknown := set(query or ()) - known:
        return f"no such parameter: {unknown}"
    if "requestBody" not in operation:
        return "takes no body" if body else None
    if fault := _fault_in_body(template, method.lower(), json.dumps(body)):
        return fault
    if isinstance(body, dict) and MENTION.search(
        json.dumps(body.get("embeds")).replace("\\\\", "\\")
    ):
        return "a mention in an embed can show as a raw id"
    return None


@lru_cache(maxsize=256)
def _fault_in_body(template, method, text):
    """Remembered, as every server starts by sending the same long list of commands."""
    try:
        _validator(template, method)(json.loads(text))
    except fastjsonschema.JsonSchemaValueException as error:
        return f"{error.message} in {str(error.value)[:500]}"
    return None


@cache
def _spec():
    spec = json.loads(SPEC.read_text(encoding="utf-8"), object_hook=_as_the_api_takes_it)
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return spec


def _as_the_api_takes_it(schema):
    """The file has ids as strings and permissions as numbers. The API takes either for both."""
    if isinstance(schema.get("format"), str):
        del schema["format"]  # Discord's own formats, such as "snowflake", which no validator has
    permissions = schema.get("default_member_permissions")
    if isinstance(permissions, dict) and isinstance(permissions.get("type"), list):
        permissions["type"] = ["string", "integer", "null"]
    return schema


@lru_cache(maxsize=256)
def _template(path):
    """`path` has 0 for each id, so that most are known already."""
    return next((each for pattern, each in _routes() if pattern.fullmatch(path)), None)


@cache
def _routes():
    """The most literal first, so that /messages/pins is not taken for a message."""
    templates = sorted(_spec()["paths"], key=lambda template: template.count("{"))
    return [(re.compile(_pattern(template)), template) for template in templates]


def _pattern(template):
    with_ids = re.sub(r"\{\w+_id\}", r"\\d+", template)
    return re.sub(r"\{\w+\}", "[^/]+", with_ids)


@cache
def _validator(template, method):
    """Compiled to Python, once for each route that is used."""
    content = _spec()["paths"][template][method]["requestBody"]["content"]
    schema = {**content["application/json"]["schema"], "components": _spec()["components"]}
    # Each `raise` would hold a copy of its schema, which takes seconds to compile.
    # The option for this, `detailed_exceptions=False`, fails with a KeyError on these schemas.
    with patch("fastjsonschema.generator.repr_default", lambda schema: "None"):
        return fastjsonschema.compile(schema, use_default=False)
