"""What an export holds. Every release must open the files of all earlier ones: only add to it."""

from typing import Annotated, Literal, NamedTuple, NotRequired, TypeVar

from pydantic import AllowInfNan, BaseModel, BeforeValidator, ConfigDict, FailFast, Field
from typing_extensions import TypedDict

from bot.rules import game, limits
from bot.rules.audit import Params
from bot.rules.competitions.edition import Edition
from bot.rules.game import BEGINNING
from bot.rules.limits import EARLIEST, LARGEST_NUMBER, LATEST
from bot.rules.meetings import Kind
from bot.rules.ratings.definitions import LARGEST_SIDE, MAX_DEVIATION, MAX_RATING, MOST_SIDES
from bot.rules.schedule import Every

FORMAT, VERSION = "leaguebot", 2

T = TypeVar("T")

_DECIMAL = r"^-?[0-9]{1,20}(\.[0-9]{1,30})?([eE](\+?[0-9]{1,2}|-[0-9]{1,3}))?$"
_MEETING_SUBJECT = r"^(fixture(-[0-9]{1,12}){4}-[01]|challenge-[1-9][0-9]{0,11})$"
_SIDES = Field(min_length=2, max_length=MOST_SIDES, fail_fast=True)

Id = Annotated[int, Field(ge=1, le=LARGEST_NUMBER)]
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
# A player who may have been merged away since, and whom the file need not hold.
AnyPlayer = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Time = Annotated[int, Field(ge=EARLIEST, le=LATEST)]
TimeOrBeginning = Annotated[int, Field(ge=BEGINNING[0], le=LATEST)]
After = Annotated[int, Field(ge=0, le=2**62)]  # a match number, to order things within a second
Number = Annotated[float, AllowInfNan(False), Field(ge=-(10**15), le=10**15)]
Outcome = Annotated[float, Field(ge=0, le=1, multiple_of=0.5)]
Name = Annotated[str, Field(min_length=1, max_length=100)]
Text = Annotated[str, Field(max_length=limits.LONGEST_TEXT)]
Hours = Annotated[int, Field(ge=1, le=24 * 60)]


def _an_object(value: object) -> object:
    # Being Python, this also lets other threads run while a long list is checked.
    if not isinstance(value, dict):
        raise ValueError("must be an object")
    return value


Records = Annotated[list[Annotated[T, BeforeValidator(_an_object)]], FailFast()]


LiveSubject = Annotated[str, Field(pattern=r"^(competition|series)-[0-9]{1,12}$")]


class Settings(NamedTuple):
    name: Name
    preset: Name
    timezone: Name
    created_at: Time
    remind_hours: Hours
    expire_hours: Hours
    auto_confirm: bool
    last_result: Count
    has_live_table: bool = False
    live_standings: Annotated[tuple[LiveSubject, ...], Field(max_length=25)] = ()
    fixture_threads: bool = False


class Schedule(NamedTuple):
    every: Every
    at: Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")]
    day: Annotated[int, Field(ge=0, le=31)]


class Season(NamedTuple):
    number: Id
    opens_at: TimeOrBeginning
    opens_after: After
    carry: Annotated[float, Field(ge=0, le=1)]
    starts: Time | None = None
    ends: Time | None = None


class Rules(NamedTuple):
    season: Id
    revision: Count
    toml: Annotated[str, Field(max_length=limits.LONGEST_RULES)]


class Import(NamedTuple):
    id: Id
    filename: Text
    at: Time
    published_revision: Count
    timezone: Name | None = None


class Player(NamedTuple):
    id: Id
    name: Name
    user_id: Annotated[int, Field(ge=1, lt=2**63)] | None = None
    seen_name: Name | None = None
    is_removed: bool = False
    import_id: Id | None = None
    is_name_hidden: bool = False


class FormerName(NamedTuple):
    player_id: Id
    name: Name


class Membership(NamedTuple):
    player_id: Id  # the team
    user_id: Annotated[int, Field(ge=1, lt=2**63)]
    name: Name
    seen_name: Name
    is_captain: bool = False
    joined_at: Time | None = None  # an invitation has none
    joined_after: After = 0
    left_at: Time | None = None
    left_after: After = 0
    is_name_hidden: bool = False


class Removal(NamedTuple):
    season: Id
    player_id: Id


class Side(NamedTuple):
    players: Annotated[list[Id], Field(min_length=1, max_length=LARGEST_SIDE), FailFast()]
    place: Id
    score: Number | None = None
    dnf: bool = False
    drawn_games: Count = 0


# A duel has these fields in place of `sides`, as in version 1.
DUEL_FIELDS = "first", "second", "outcome", "score1", "score2"


class Result(NamedTuple):
    id: Id
    state: Literal["pending", "confirmed", "disputed", "expired", "cancelled", "void"]
    source: Literal["report", "organizer", "import"]
    played_at: Time
    reported_at: Time
    revision: Count
    sides: Annotated[list[Side], _SIDES] | None = None
    first: Id | None = None
    second: Id | None = None
    outcome: Outcome | None = None
    score1: Number | None = None
    score2: Number | None = None
    edition: Id | None = None
    stage: Count | None = None
    round: Count | None = None
    position: Count | None = None
    title_match: bool = False
    complaint: Text | None = None
    import_id: Id | None = None
    note: Text | None = None

    def game_sides(self) -> tuple[game.Side, ...]:
        """Its sides in either form, or none if a duel lacks a field."""
        if self.sides:
            return tuple(game.Side(tuple(s.players), *s[1:]) for s in self.sides)
        if self.first is None or self.second is None or self.outcome is None:
            return ()
        score = None if self.score1 is None or self.score2 is None else (self.score1, self.score2)
        return game.Duel(self.first, self.second, self.outcome, score).sides


# A game as it was before a correction, in the two forms of bot/store/game_codec.py.
FixtureId = tuple[Id, Count, Count, Count, bool]
PastDuel = tuple[
    Time, Id, AnyPlayer, AnyPlayer, Outcome, tuple[Number, Number] | None, FixtureId | None
]


class PastSide(TypedDict):
    players: Annotated[list[AnyPlayer], Field(min_length=1, max_length=LARGEST_SIDE), FailFast()]
    place: Id
    score: Number | None
    dnf: NotRequired[bool]
    drawn_games: NotRequired[Count]


class PastGame(TypedDict):
    played_at: Time
    id: Id
    sides: Annotated[list[PastSide], _SIDES]
    fixture: FixtureId | None


class Correction(NamedTuple):
    revision: Count
    result_id: Id
    counted_before: PastDuel | PastGame | None = None


class SetRating(NamedTuple):
    player_id: Id
    kind: Literal["start", "provisional", "realignment"]
    rating: Annotated[float, Field(ge=0, le=MAX_RATING)]
    holds_at: TimeOrBeginning
    holds_after: After
    set_at: Time
    revision: Count
    merit: Annotated[str, Field(pattern=_DECIMAL)] | None = None
    merit_at: Time | None = None
    import_id: Id | None = None
    deviation: Annotated[float, Field(ge=1, le=MAX_DEVIATION)] | None = None


class Delivery(NamedTuple):
    season: Id
    player_id: Id
    packs: Annotated[int, Field(ge=-(2**31), le=2**31)]
    at: Time


class Dismissal(NamedTuple):
    result_id: Id


# A side's place and score, then true if it did not finish, and then its drawn games.
Placing = (
    tuple[Id, Number | None]
    | tuple[Id, Number | None, bool]
    | tuple[Id, Number | None, bool, Count]
)


class Statement(NamedTuple):
    result_id: Id
    player_id: Id
    reason: Text | None = None
    placings: Annotated[list[Placing], Field(fail_fast=True)] | None = None
    note: Text | None = None
    is_settled: bool = False


class Answer(NamedTuple):
    result_id: Id
    player_id: Id
    agrees: bool


class Deduction(NamedTuple):
    player_id: Id
    amount: Annotated[str, Field(pattern=r"^-?[0-9]{1,20}(/[1-9][0-9]{0,19})?$")]
    reason: Text
    at: Time
    season: Id | None = None
    edition: Id | None = None


class CheckIn(NamedTuple):
    edition: Id
    player_id: Id


class Challenge(NamedTuple):
    number: Id
    player_id: Id
    opponent_id: Id
    status: Literal["open", "accepted", "played", "declined", "expired", "cancelled"]
    made_at: Time
    due_at: Time
    accepted_at: Time | None = None
    result_id: Id | None = None


class ChallengeOptOut(NamedTuple):
    player_id: Id


class Meeting(NamedTuple):
    id: Id
    subject: Annotated[str, Field(pattern=_MEETING_SUBJECT)]
    agreed_for: Time | None = None
    remind_at: Time | None = None


class MeetingPlayer(NamedTuple):
    meeting_id: Id
    side: Literal[0, 1]
    player_id: Id


class MeetingStep(NamedTuple):
    meeting_id: Id
    kind: Kind
    at: Time
    side: Literal[0, 1] | None = None  # an organizer has none
    time1: Time | None = None
    time2: Time | None = None
    time3: Time | None = None
    note: Text | None = None


class MemberZone(NamedTuple):
    user_id: Annotated[int, Field(ge=1, lt=2**63)]
    timezone: Name


class PostedTable(NamedTuple):
    season: Id
    at: Time
    ranks: Annotated[list[tuple[AnyPlayer, Id]], FailFast()]


class LogLine(NamedTuple):
    revision: Count
    at: Time
    action: Name
    params: Params = Params()
    # The same in words. It is read only where there are no `params`, as in version 1.
    detail: Annotated[str, Field(max_length=limits.LONGEST_LOG_DETAIL)] = ""
    reason: Text | None = None
    user_id: Annotated[int, Field(ge=-1, lt=2**63)] | None = None


class Archive(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: Literal["leaguebot"]
    version: Literal[1, 2]
    exported_at: Time
    league: Settings
    schedule: Schedule | None = None
    seasons: Annotated[Records[Season], Field(min_length=1, max_length=limits.MOST_SEASONS)]
    rules: Annotated[Records[Rules], Field(max_length=limits.MOST_RULES_VERSIONS)]
    imports: Records[Import] = []
    players: Records[Player] = []
    former_names: Records[FormerName] = []
    memberships: Records[Membership] = []
    removals: Records[Removal] = []
    results: Records[Result] = []
    corrections: Records[Correction] = []
    set_ratings: Records[SetRating] = []
    deliveries: Records[Delivery] = []
    dismissals: Records[Dismissal] = []
    statements: Records[Statement] = []
    answers: Records[Answer] = []
    editions: Records[Edition] = []
    deductions: Records[Deduction] = []
    check_ins: Records[CheckIn] = []
    challenges: Records[Challenge] = []
    challenge_opt_outs: Records[ChallengeOptOut] = []
    meetings: Records[Meeting] = []
    meeting_players: Records[MeetingPlayer] = []
    meeting_steps: Records[MeetingStep] = []
    member_zones: Records[MemberZone] = []
    posted_tables: Records[PostedTable] = []
    log: Records[LogLine] = []


def stored_fields(record: type[NamedTuple]) -> list[str]:
    not_stored = DUEL_FIELDS if record is Result else ["detail"] if record is LogLine else []
    return [field for field in record._fields if field not in not_stored]


# The lists of flat records, in an order in which each refers only to those before it.
SECTIONS: dict[str, type[NamedTuple]] = {
    "seasons": Season,
    "rules": Rules,
    "imports": Import,
    "players": Player,
    "former_names": FormerName,
    "memberships": Membership,
    "removals": Removal,
    "results": Result,
    "corrections": Correction,
    "set_ratings": SetRating,
    "deliveries": Delivery,
    "dismissals": Dismissal,
    "statements": Statement,
    "answers": Answer,
    "deductions": Deduction,
    "check_ins": CheckIn,
    "challenges": Challenge,
    "challenge_opt_outs": ChallengeOptOut,
    "meetings": Meeting,
    "meeting_players": MeetingPlayer,
    "meeting_steps": MeetingStep,
    "member_zones": MemberZone,
    "posted_tables": PostedTable,
    "log": LogLine,
}
