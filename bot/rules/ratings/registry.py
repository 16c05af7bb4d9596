"""Every rating system that a rules file can name."""

from typing import Annotated

from pydantic import Field

from bot.rules.ratings.banded import Banded
from bot.rules.ratings.elo import Elo
from bot.rules.ratings.fit import Fit
from bot.rules.ratings.glicko import Glicko
from bot.rules.ratings.grouped import GroupedElo

RatingSystem = Annotated[Elo | Glicko | GroupedElo | Banded | Fit, Field(discriminator="system")]
