"""What an organizer decides while an edition runs. Each ruling returns the new facts."""

from collections.abc import Sequence
from fractions import Fraction

from bot.rules.competitions.edition import Bonus, Edition, Forfeit, Status, Withdrawal
from bot.rules.competitions.engine import play_stages
from bot.rules.competitions.fixtures import UNPLAYED, Fixture, FixtureState, Vacancy
from bot.rules.competitions.kinds.challenge_ladder import ChallengeLadder
from bot.rules.competitions.kinds.swiss import SwissKind
from bot.rules.competitions.resolver import Resolver, forfeited
from bot.rules.competitions.state import EditionState
from bot.rules.errors import Refusal


def forfeit(state: EditionState, ruling: Forfeit) -> Edition:
    """Replaces any earlier ruling on the same fixture."""
    fixture = state.fixture(ruling.fixture_id)
    if fixture is None or fixture.state not in (*UNPLAYED, FixtureState.FORFEITED):
        raise Refusal("Only a fixture that is ready and has not been played can be forfeited.")
    missed = set(ruling.missed)
    if len(missed) < len(ruling.missed) or not missed <= set(fixture.players):
        raise Refusal("Name one or both of that fixture's players.")
    someone_must_go_on = len(missed) == 2 and fixture.wins_needed is not None
    if ruling.goes_on is not None and not (someone_must_go_on and ruling.goes_on in missed):
        raise Refusal("Say who goes on only when both miss a tie, and name one of them.")
    return with_forfeits(state.edition, [ruling])


def withdraw(state: EditionState, withdrawal: Withdrawal) -> Edition:
    edition = state.edition
    require_running(state)
    playing = {*edition.entrants, edition.defender}
    gone = {*state.placings, *edition.withdrawn}
    if withdrawal.player not in playing - gone:
        raise Refusal(f"They have nothing left to play in {edition.name}.")
    withdrawal = withdrawal.model_copy(update={"stage": _stage_left(state, withdrawal.player)})
    return edition.changed(withdrawals=[*edition.withdrawals, withdrawal])


def table_stage(state: EditionState, player: int) -> int | None:
    """The latest stage with a table that the player has reached, or else the first one to come."""
    reached = [s.index for s in state.stages if s.definition.has_table and player in s.seeds]
    if reached or player not in state.edition.entrants or player in state.placings:
        return max(reached, default=None)
    return min(state.edition.table_stages, default=None)


def add_bonus(state: EditionState, player: int, points: Fraction) -> Edition:
    edition, stage = state.edition, table_stage(state, player)
    if edition.status is Status.CANCELLED:
        raise Refusal(f"{edition.name} was cancelled.")
    if stage is None:
        raise Refusal(
            f"They are in no round robin or Swiss of {edition.name}, so have no points there."
        )
    bonus = Bonus(player=player, stage=stage, points=points)
    return edition.changed(bonuses=[*edition.bonuses, bonus])


def drop_bonus(edition: Edition, player: int, points: Fraction) -> Edition:
    """Takes back the player's latest bonus of this size."""
    alike = [i for i, b in enumerate(edition.bonuses) if (b.player, b.points) == (player, points)]
    kept = [bonus for index, bonus in enumerate(edition.bonuses) if index not in alike[-1:]]
    return edition.changed(bonuses=kept)


def cancel(edition: Edition) -> Edition:
    if edition.status is Status.CANCELLED:
        raise Refusal(f"{edition.name} is already cancelled.")
    return edition.changed(status=Status.CANCELLED)


def forfeits_to_finish(state: EditionState, at: int, notice: bool) -> list[Forfeit]:
    """Rulings that would end the edition, to be shown first and then applied in order.

    Both players miss a game that is open now, and whoever leads the tie goes on, else the better
    seed. In the ties that this opens, a player who was only waiting is not to blame.
    """
    require_running(state)
    if state.title_match and Vacancy.UNDECIDED in state.title_match.seats:
        raise Refusal("The title's previous edition is not finished. Finish that one first.")
    resolver = _ForfeitingResolver(state, at, notice)
    play_stages(without_more_rounds(state, at), state.games, resolver)
    return resolver.rulings


def without_more_rounds(state: EditionState, at: int) -> Edition:
    """A Swiss ends after the rounds that are out, or its opening. A challenge ladder closes."""
    edition = state.edition
    for index, stage in enumerate(edition.definition.stages):
        if isinstance(stage, ChallengeLadder):
            ladder = edition.ladder.changed(closed_at=at)
            for fixture in state.open_fixtures():  # nobody is to blame for these
                ladder = ladder.with_cancelled(fixture.id.round, at)
            edition = edition.changed(ladder=ladder)
        if isinstance(stage, SwissKind):
            facts = edition.swiss_in(index)
            given = edition.pairings if index == edition.first_stage else ()
            edition = edition.with_swiss(facts.changed(round_count=len(facts.rounds or given) or 1))
    return edition


def with_forfeits(edition: Edition, rulings: list[Forfeit]) -> Edition:
    """Adds rulings that are known to fit, such as those from `forfeits_to_finish`."""
    by_fixture = {ruling.fixture_id: ruling for ruling in (*edition.forfeits, *rulings)}
    return edition.changed(forfeits=list(by_fixture.values()))


class _ForfeitingResolver(Resolver):
    """Forfeits each fixture that nothing decides, as the edition is played through once."""

    def __init__(self, state: EditionState, at: int, notice: bool) -> None:
        super().__init__(state.edition, state.games)
        self.at, self.notice = at, notice
        self.rulings: list[Forfeit] = []
        playable = [fixture for fixture in state.fixtures if fixture.state in UNPLAYED]
        self.playable_now = {fixture.id for fixture in playable}
        self.absent = {player for fixture in playable for player in fixture.players}

    def decide(self, seeds: Sequence[int], fixture: Fixture) -> Fixture:
        fixture = super().decide(seeds, fixture)
        if fixture.state not in UNPLAYED:
            return fixture
        missed = tuple(p for p in fixture.players if p in self.absent) or fixture.players
        goes_on = None
        if len(missed) == 2 and fixture.wins_needed is not None:
            goes_on = min(missed, key=lambda player: (-fixture.wins(player), seeds.index(player)))
        notice = self.notice or fixture.id not in self.playable_now
        if fixture.absences:
            notice = all(absence.notice for absence in fixture.absences)
        self.rulings.append(
            Forfeit(
                fixture_id=fixture.id, missed=missed, at=self.at, notice=notice, goes_on=goes_on
            )
        )
        return forfeited(fixture, self.rulings[-1])


def _stage_left(state: EditionState, player: int) -> int:
    """Until a stage has a result, one of its players can still give way to the next in line."""
    stage = state.stages[-1]
    if len(state.stages) == 1 or any(f.games or f.absences for f in stage.fixtures):
        return stage.index
    before = state.stages[-2]
    has_reserve = len(before.seeds) - len(before.withdrawn) > before.survivors
    return before.index if has_reserve and player in before.seeds else stage.index


def require_running(state: EditionState) -> None:
    if not state.is_running:
        raise Refusal(f"{state.edition.name} is not running.")
