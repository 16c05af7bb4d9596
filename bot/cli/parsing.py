"""What every subcommand adds itself to."""

from argparse import ArgumentParser
from typing import Protocol


class Commands(Protocol):
    def add_parser(self, name: str, *, help: str) -> ArgumentParser: ...
