"""Checks Python and SQLite. `make` runs this first, so it keeps to what Python 3.6 can read."""

import sys

PYTHON = (3, 11)
SQLITE = (3, 37)  # for STRICT tables
ADVICE = (
    "Install a newer Python from https://www.python.org/downloads/ and use that one, "
    "as in: make run PYTHON=python3.13"
)


def unmet_requirement() -> "str | None":
    if sys.version_info[:2] < PYTHON:
        return _too_old("Python", PYTHON, sys.version_info[:2])
    try:
        import sqlite3
    except ImportError:
        return f"This Python was built without SQLite. {ADVICE}"
    if sqlite3.sqlite_version_info[:2] < SQLITE:
        return _too_old("SQLite", SQLITE, sqlite3.sqlite_version_info[:2])
    return None


def _too_old(name: str, needed: "tuple[int, int]", found: "tuple[int, int]") -> str:
    return (
        f"leaguebot needs {name} {needed[0]}.{needed[1]} or newer, "
        f"but {sys.executable} has {found[0]}.{found[1]}. {ADVICE}"
    )


if __name__ == "__main__":
    sys.exit(unmet_requirement())
