import logging

import pytest
from playwright.async_api import async_playwright

from tests.browser.chromium import ADVICE, find_chromium
from tests.browser.phone import Phone

# Chromium looks up its maker's hosts at every start. Here, no name resolves.
OFFLINE = "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture
async def phone(caplog):
    chromium = find_chromium() or pytest.fail(f"There is no browser. {ADVICE}", pytrace=False)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic", *OFFLINE]
        )
        yield await Phone.open(browser)
        await browser.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.text
