import logging

import pytest

from bot.web import streams
from tests.web.site import serving


@pytest.fixture
async def site(tmp_path, caplog, monkeypatch):
    """The bot with its web site. A test that expects a logged error clears `caplog`."""
    monkeypatch.setattr(streams, "DELAY_SECONDS", (0, 0))
    monkeypatch.setattr(streams, "REST_SECONDS", 0)
    async with serving(tmp_path / "league.db") as site:
        yield site
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.text


@pytest.fixture
def server(site):
    return site.server
