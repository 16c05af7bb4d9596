"""Finds Chromium. Run as a script, it installs Debian's if there is none."""

import os
import shutil
import subprocess
import sys

NAMES = "chromium", "chromium-browser", "google-chrome"
ADVICE = "Install Chromium or Chrome, and put it on PATH or its path in CHROMIUM."


def find_chromium():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else NAMES
    return next(filter(None, map(shutil.which, names)), None)


def install():
    """Gives the reason if it can't."""
    if chosen := os.environ.get("CHROMIUM"):
        return f"CHROMIUM is {chosen}, which is not a program"
    if not shutil.which("apt-get"):
        return "there is no apt-get to install it with"
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        return "installing it takes root or sudo"
    print("Installing chromium with apt-get…", flush=True)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One broken source fails an update, and need not stop the installation.
    subprocess.run([*apt, "update"], stdout=subprocess.DEVNULL)
    options = "--yes", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=120"
    subprocess.run([*apt, "install", *options, "chromium"], stdout=subprocess.DEVNULL)
    return None if find_chromium() else "apt-get could not install it"


if __name__ == "__main__" and not find_chromium() and (reason := install()):
    sys.exit(f"The browser tests need Chromium, and {reason}. {ADVICE}")
