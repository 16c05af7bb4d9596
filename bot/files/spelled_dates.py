"""Takes a date or a time apart, typed or in a cell. What it can't settle alone is left open."""

import re
import unicodedata
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.game import DAY
from bot.rules.written_numbers import plain_text

YEARS = range(1800, 2200)  # in which a game can have been played
# English, German, French, Spanish, Italian, Portuguese and Dutch, without accents.
MONTH_NAMES = (
    "january januar janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz mars marzo marco maart mrz mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
MONTHS = {
    name[:length]: number
    for number, names in enumerate(MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # juin or juillet
}
FILLER = re.compile(
    r"(mon|tue|wed|thu|fri|sat|sun)[a-z]*|[a-z]+tag|mittwoch|mo|di|mi|do|fr|sa|so"
    r"|(lun|mer|jeu|ven|sam|dim|mie|jue|vie|sab|dom|gio|seg|ter|qua|qui|sex)[a-z]*|[a-z]+dag|feira"
    r"|mardi|martes|martedi|ma|wo|vr|za|zo|le|a|as|las|alle|om|del|[月火水木金土日]曜日?"
    r"|st|nd|rd|th|er|of|the|at|on|de|um|t|[年月日火水木金土]"
)
# Abbreviations with several meanings, such as CST and IST, are left out.
ZONE_HOURS = {
    **{"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9},
    **{"est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
    **{"kst": 9, "sgt": 8, "hkt": 8, "msk": 3, "brt": -3, "mez": 1, "mesz": 2},
    **{"awst": 8, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13},
}
ZONES: dict[str, tzinfo] = {
    **{name: timezone(timedelta(hours=hours)) for name, hours in ZONE_HOURS.items()},
    "et": ZoneInfo("America/New_York"),
    "ct": ZoneInfo("America/Chicago"),
    "mt": ZoneInfo("America/Denver"),
    "pt": ZoneInfo("America/Los_Angeles"),
}
CLOCK = re.compile(
    r"(?<![\d:+])(?P<hour>\d{1,2})(?=[:h]\d\d|\s?[ap]\.?m\b)"
    r"(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?)?"
    r"\s?(?:(?P<half>[ap])\.?m\b\.?|uhr)?"
    rf"\s?(?P<zone>(?:{'|'.join(ZONES)})\b)?"
    r"\s?(?:(?P<sign>[+-])(?P<hours>\d{1,2}):?(?P<minutes>\d\d)?(?![\d/.-]))?"
    r"(?: \([a-z ]+\))?"
)
JAPANESE_CLOCK = re.compile(r"(\d\d?)時(?:(\d\d?)分)?")
ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
ISO_MOMENT = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.+Z-]*|\d{8}T\d{4}[\d+Z-]*")
SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")  # a spreadsheet's days: 1954 to 2091
UNIX = re.compile(r"(?:<t:)?(\d{9,10})(?:\d{3}|\.\d+)?(?::[a-z])?>?")
SPREADSHEET_EPOCH = datetime.fromisoformat("1899-12-30")
LAST_SHORT_YEAR = 68  # as strptime has it: 68 is 2068, 69 is 1969
LONGEST_DATE = 80


class SpelledDate(NamedTuple):
    year: int | None
    month: int
    day: int
    clock: time | None = None
    can_swap: bool = False  # all in numbers, taken day first for now


def parse_date(cell: str) -> SpelledDate | None:
    if len(cell) > LONGEST_DATE:
        return None
    if ISO_DAY.fullmatch(cell):
        return SpelledDate(int(cell[:4]), int(cell[5:7]), int(cell[8:]))
    try:
        if ISO_MOMENT.fullmatch(cell):
            return _from_moment(datetime.fromisoformat(cell))
        text = plain_text(cell).removeprefix("'")
        return _counted_date(text) or _written_date(text)
    except ValueError:
        return None


def parse_time(cell: str) -> time | None:
    """A cell's time of day: on its own, after a date, or a spreadsheet's fraction of a day."""
    text = plain_text(cell)
    if re.fullmatch(r"0[.,](\d|\d{3,20})", text):
        seconds = round(float(text.replace(",", ".")) * DAY)
        return (SPREADSHEET_EPOCH + timedelta(seconds=seconds)).time()
    dated = parse_date(cell)
    return clock_time(text) or (dated.clock if dated else None)


def clock_time(text: str) -> time | None:
    """20:30, 8.30 pm or 21:00 jst, in plain text and with no day."""
    text = JAPANESE_CLOCK.sub(_with_colon, text)
    match = CLOCK.fullmatch(re.sub(r"^(\d\d?)\.?(\d\d)(?![\d:])", r"\1:\2", text))
    try:
        return _clock(match) if match else None
    except ValueError:
        return None


def _with_colon(clock: re.Match[str]) -> str:
    return f"{clock[1]}:{clock[2] or 0:0>2}"


def _from_moment(moment: datetime) -> SpelledDate:
    return SpelledDate(moment.year, moment.month, moment.day, moment.timetz())


def _counted_date(text: str) -> SpelledDate | None:
    if SERIAL.fullmatch(text):
        seconds = round(float(text.replace(",", ".")) * DAY)
        spelled = _from_moment(SPREADSHEET_EPOCH + timedelta(seconds=seconds))
        return spelled if seconds % DAY else spelled._replace(clock=None)
    if unix := UNIX.fullmatch(text):
        return _from_moment(datetime.fromtimestamp(int(unix[1]), UTC))
    return None


def _written_date(text: str) -> SpelledDate | None:
    if re.fullmatch(r"\d+ ?[+|] ?\d+", text):  # a time control
        return None
    clock = None
    text = re.sub(r"(?<=\d{4} )(\d\d?)\.(\d\d)(?![\d.])", r"\1:\2", text)  # 20.30 after a year
    text = JAPANESE_CLOCK.sub(_with_colon, text)
    if match := CLOCK.search(text):
        clock = _clock(match)
        text = f"{text[: match.start()]} {text[match.end() :]}"
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    text = re.sub(r"\b((?:18|19|20)\d\d)(\d\d)(\d\d)\b", r"\1-\2-\3", text)
    numbers = re.findall(r"\d+", text)
    words = re.findall(r"[^\W\d]+", text)
    months = [MONTHS[word] for word in words if word in MONTHS]
    if words[:1] == ["mar"] and len(months) == 2:  # Tuesday, in French, Spanish and Italian
        del months[0]
    if len(months) > 1 or not all(word in MONTHS or FILLER.fullmatch(word) for word in words):
        return None
    year = None
    if len(numbers) + len(months) == 3:
        year_first = len(numbers[0]) == 4 or "年" in words
        if (year := _year(numbers.pop(0 if year_first else -1))) is None:
            return None
    else:
        year_first = False
    if len(numbers) + len(months) != 2 or any(len(number) > 2 for number in numbers):
        return None
    if months:
        return SpelledDate(year, months[0], int(numbers[0]), clock)
    if year_first or "月" in words:
        return SpelledDate(year, int(numbers[0]), int(numbers[1]), clock)
    return SpelledDate(year, int(numbers[1]), int(numbers[0]), clock, can_swap=True)


def _year(digits: str) -> int | None:
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) <= LAST_SHORT_YEAR else 1900)
    return int(digits) if len(digits) == 4 else None


def _clock(match: re.Match[str]) -> time:
    hour = int(match["hour"])
    if match["half"] and not match["minute"] and not 1 <= hour <= 12:
        raise ValueError("no such hour")
    if match["half"] and hour <= 12:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    zone: tzinfo | None = None
    if match["sign"]:
        offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
        zone = timezone(-offset if match["sign"] == "-" else offset)
    elif match["zone"]:
        zone = ZONES[match["zone"]]
    return time(hour, int(match["minute"] or 0), int(match["second"] or 0), tzinfo=zone)
