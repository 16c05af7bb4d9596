"""The base of every section of a rules file."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """Immutable, and refuses unknown keys, NaN and infinity."""

    # Most sections are only ever read as part of another, and need no validator of their own.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)
