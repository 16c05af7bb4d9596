from pydantic import TypeAdapter

from bot.rules.ratings.registry import RatingSystem
from bot.views.ratings.systems import WORDINGS


def test_every_rating_system_has_its_wording():
    systems = TypeAdapter(RatingSystem).json_schema()["discriminator"]["mapping"]
    assert set(WORDINGS) == set(systems)
