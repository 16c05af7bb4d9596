"""What a host needs, and what it must not need."""

import ast
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli.main import main

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(
    ("pretence", "said"),
    [
        ("import sys; sys.version_info = (3, 9, 2)", "needs Python 3.11 or newer"),
        ("import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1)", "needs SQLite 3.37 or newer"),
    ],
)
def test_make_run_stops_before_it_makes_an_environment(tmp_path, pretence, said):
    for name in "Makefile", "pyproject.toml", "constraints.txt", "bot":
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "sitecustomize.py").write_text(pretence)
    made = subprocess.run(
        ["make", "run", f"PYTHON={sys.executable}"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert made.returncode and said in made.stderr
    assert not (tmp_path / ".venv").exists()
    ast.parse((ROOT / "bot" / "requirements.py").read_text(), feature_version=(3, 6))


def test_the_command_refuses_an_old_sqlite(monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert main(["check"]) == 2
    assert "needs SQLite 3.37 or newer" in capsys.readouterr().err
