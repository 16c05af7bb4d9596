import pytest

from tests.rules.competitions.league import League


@pytest.fixture
def league():
    return League()
