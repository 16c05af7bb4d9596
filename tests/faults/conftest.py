import pytest

pytest.register_assert_rewrite("tests.faults.hosted", "tests.faults.soak_checks")

from tests.faults.hosted import hosting  # noqa: E402


@pytest.fixture
async def host(tmp_path):
    """A stand-in for Discord and a data folder, with no bot started yet."""
    async with hosting(tmp_path) as host:
        yield host


@pytest.fixture
async def hosted(host):
    """A running bot with one league."""
    await host.start()
    await host.create()
    return host
