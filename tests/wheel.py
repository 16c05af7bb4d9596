"""`make wheel`: builds the wheel, installs it afresh, and runs it from outside the checkout."""

import json
import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

ROOT = Path(__file__).parents[1]
OUTSIDE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
PATIENCE_SECONDS = 180
INSTALLER = os.environ.get("INSTALLER", "pip")


def run(*command, folder):
    return subprocess.run(
        command, cwd=folder, env=OUTSIDE, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def build(folder):
    """The wheel is made from the sdist, so this proves both."""
    options = "--quiet", "--installer", INSTALLER, "--outdir", folder
    run(sys.executable, "-m", "build", *options, ROOT, folder=folder)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as sdist:
        private = [name for name in sdist.getnames() if re.search(r"/\.env$|\.db\b", name)]
    assert not private, f"the sdist holds {private}"
    return next(folder.glob("*.whl"))


def install(wheel, folder):
    run(sys.executable, "-m", "venv", "--without-pip", "env", folder=folder)
    pip = {
        "pip": ("pip", "--python", "env", "--disable-pip-version-check", "install"),
        "uv": ("uv", "pip", "install", "--python", "env"),
    }[INSTALLER]
    options = "--quiet", "--no-compile", "--constraint", ROOT / "constraints.txt"
    run(sys.executable, "-m", *pip, *options, f"{wheel}[demo]", folder=folder)
    return folder / "env" / "bin" / "leaguebot"


def check_table(leaguebot, folder):
    (folder / "games.csv").write_text("date,player1,player2,score1,score2\n2025-03-01,Ann,Bo,2,1\n")
    said = run(leaguebot, "table", "games.csv", "--rules", "elo", "--format", "json", folder=folder)
    ratings = [(row["player"], row["rating"]) for row in json.loads(said)]
    assert ratings == [("Ann", 1216), ("Bo", 1184)], ratings


def check_site_files(wheel):
    with ZipFile(wheel) as packed:
        missing = {
            each.relative_to(ROOT).as_posix()
            for folder in ("templates", "static")
            for each in (ROOT / "bot" / "web" / folder).iterdir()
        } - set(packed.namelist())
    assert not missing, f"the wheel lacks {missing}"


def check_demo(leaguebot, folder):
    command = leaguebot, "demo", "--no-browser"
    with subprocess.Popen(command, cwd=folder, env=OUTSIDE, stdout=subprocess.PIPE) as demo:
        (watchdog := Timer(PATIENCE_SECONDS, demo.kill)).start()
        try:
            found = (re.search(r"http://127\.0\.0\.1:\S+", line.decode()) for line in demo.stdout)
            for what in "its page", "a league's site":
                address = next(filter(None, found), None)
                assert address, f"the demo gave no address for {what}"
                with build_opener(ProxyHandler({})).open(address[0]) as page:
                    assert b"<html" in page.read()
        finally:
            demo.terminate()
            demo.wait()
            watchdog.cancel()
    assert demo.returncode == 0, f"the demo ended with status {demo.returncode}"
    assert not (folder / "data").exists(), "the demo made a data folder"


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        wheel = build(folder)
        check_site_files(wheel)
        leaguebot = install(wheel, folder)
        check_table(leaguebot, folder)
        check_demo(leaguebot, folder)
    print(f"{wheel.name} installs, and runs `leaguebot table` and `leaguebot demo`.")


if __name__ == "__main__":
    main()
