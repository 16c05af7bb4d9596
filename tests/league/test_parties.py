from bot.league.results.parties import disputers, reporter_of, same_line_up
from bot.league.results.quorum import awaited
from bot.league.results.repeats import agrees
from bot.rules.game import Game, Side
from bot.store.results import Result, State

DOUBLES = Game(0, 1, (Side((1, 2), 2, 7), Side((3, 4), 1, 10)))


def test_the_other_side_confirms_and_everyone_but_the_reporter_disputes():
    report = Result(DOUBLES, 1, State.PENDING, "report", 0)
    assert reporter_of(report.game) == 1
    assert awaited(report) == [3, 4]
    assert disputers(report) == [2, 3, 4]
    assert disputers(report._replace(state=State.CONFIRMED)) == [1, 2, 3, 4]


def test_a_second_report_is_compared_side_by_side_in_any_order():
    def told(*sides):
        return Game(0, 2, sides)

    assert same_line_up(DOUBLES, told(Side((4, 3), 1), Side((2, 1), 2)))
    assert not same_line_up(DOUBLES, told(Side((1, 3), 1), Side((2, 4), 2)))
    assert agrees(told(Side((4, 3), 1), Side((2, 1), 2)), DOUBLES)
    assert not agrees(told(Side((4, 3), 2), Side((2, 1), 1)), DOUBLES)
    assert not agrees(told(Side((4, 3), 1, 10), Side((2, 1), 2, 0)), DOUBLES)
