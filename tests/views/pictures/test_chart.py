from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.views.pictures.axes import time_axis, value_ticks
from bot.views.pictures.chart import draw_chart

START = datetime(2026, 3, 6, 18, 7, tzinfo=UTC)


@pytest.mark.parametrize(
    ("span", "tick"),
    [
        (timedelta(0), "latest"),
        (timedelta(hours=4), "20:00"),
        (timedelta(days=2), "Sat 12:00"),
        (timedelta(days=30), "13 Mar"),
        (timedelta(days=300), "Jul 2026"),
        (timedelta(days=36500), "2100"),
    ],
)
def test_axis_suits_the_span(labels, span, tick):
    points = [(START, 1200), (START + span / 2, 1263.44), (START + span, 1187.06)]
    draw_chart("Ann", points, baseline=1200, decimals=1)
    labels.assert_tidy()
    assert {tick, "Peak 1263.4", "Latest 1187.1", "Start 1200.0"} <= set(labels.texts())


def test_one_point_and_none(labels):
    draw_chart("Ann", [(START, -3)])
    labels.assert_tidy()
    assert {"Latest −3", "6 Mar 2026"} <= set(labels.texts())
    draw_chart("Ann", [])
    assert "No rated games yet" in labels.texts()


def test_points_at_one_instant_are_spaced_by_match():
    assert time_axis([START] * 5).places == [0, 0.25, 0.5, 0.75, 1]


def test_ticks_are_in_the_points_own_zone():
    start = START.astimezone(ZoneInfo("Asia/Tokyo"))
    assert time_axis([start, start + timedelta(hours=4)]).ticks[0][1] == "04:00"


@given(st.floats(2, 8))
def test_every_span_has_a_few_ticks(power):
    ticks = time_axis([START, START + timedelta(minutes=10 ** (power - 0.3))]).ticks
    assert 1 <= len(ticks) <= 6


@given(st.floats(-5000, 5000), st.floats(0, 5000), st.integers(0, 2))
def test_value_ticks_enclose_the_values_and_read_differently(low, spread, decimals):
    ticks = value_ticks(low, low + spread, decimals)
    assert ticks[0] < low <= low + spread < ticks[-1]
    assert len({f"{tick:.{decimals}f}" for tick in ticks}) == len(ticks) <= 7
