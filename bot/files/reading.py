"""Reads a file without being told whether it holds results or ratings."""

from bot.files.options import ReadOptions
from bot.files.ratings import RatingsFile, ratings_in
from bot.files.result_rows import ResultsFile
from bot.files.results import results_in
from bot.files.sheets import open_table
from bot.rules.collector import collector_paused


@collector_paused()
def read_file(data: bytes, options: ReadOptions) -> ResultsFile | RatingsFile:
    """The header decides. A workbook that has both gives its results."""
    table = open_table(data, options, ["results", "ratings"])
    return results_in(table, options) if table.kind == "results" else ratings_in(table, options)
