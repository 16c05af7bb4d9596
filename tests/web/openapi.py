"""Holds a JSON reply to the site's OpenAPI file. `Site.get` does so with each one."""

import json
import re
from functools import cache
from importlib.resources import files

import fastjsonschema


def _closed(part):
    """The file leaves room for new fields. Here, one that it does not describe is a fault."""
    return {"additionalProperties": False} | part if "properties" in part else part


DESCRIPTION = json.loads(
    files("bot.web").joinpath("openapi.json").read_bytes(), object_hook=_closed
)


def check(address, status, reply):
    _validator(described_path(address) if status == 200 else None)(reply)


def described_path(address):
    path = re.sub(r"/\d+\.json$", "/{id}.json", "/" + address.partition("?")[0])
    (found,) = [each for each in DESCRIPTION["paths"] if path.endswith(each)]
    return found


@cache
def _validator(path):
    components = DESCRIPTION["components"]
    error = components["responses"]["Error"]
    reply = DESCRIPTION["paths"][path]["get"]["responses"]["200"] if path else error
    schema = reply["content"]["application/json"]["schema"]
    return fastjsonschema.compile(schema | {"components": components})
