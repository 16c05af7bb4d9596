from bot.rules.competitions.definitions import Format
from bot.rules.competitions.kinds import STAGE_KINDS
from bot.views.competitions.kinds import STAGE_VIEWS, format_in_words


def test_every_stage_kind_has_a_view():
    assert set(STAGE_VIEWS) == set(STAGE_KINDS)


def test_a_format_is_described_stage_by_stage():
    def words(*stages):
        return format_in_words(Format.model_validate({"stages": stages}))

    assert words(
        {"kind": "knockout"},
        {"kind": "round_robin", "size": 8, "double": True, "tiebreaks": ["score_for"]},
        {"kind": "ladder", "size": 4},
        {"kind": "title_match"},
    ) == (
        "qualifier, then double round robin of 8 (1-½-0; ties: score for), then ladder of 4, "
        "then title match (first to 3)"
    )
    assert words({"kind": "knockout", "wins_needed": 2, "third_place": True}) == (
        "knockout (first to 2) with a third-place game"
    )
