import pytest

from bot.rules.errors import Refusal
from bot.rules.rulebook import parse_rules


@pytest.mark.parametrize("setting", ["sides = 3", "side_size = 2"])
def test_a_system_for_duels_refuses_rules_that_ask_for_more(setting):
    elo = parse_rules(f'[rating]\nsystem = "elo"\nstart = 0\nk = 9\n[results]\n{setting}')
    assert not elo.results.duels_only
    with pytest.raises(Refusal, match="The fit system rates only one against one"):
        parse_rules(f'[rating]\nsystem = "fit"\nstart = 0\n[results]\n{setting}')
