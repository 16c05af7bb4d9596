import gc
import logging
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

pytest.register_assert_rewrite("tests.server")

from tests import openapi, quirks, shortcuts  # noqa: E402
from tests.server import running  # noqa: E402

IN_MEMORY = Path("/dev/shm")
OBJECTS_PER_COLLECTION = 100_000

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    # Shrinking a failure can take many minutes, at a commit to disk for each step.
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def discord_quirks():
    with pytest.MonkeyPatch.context() as patches:
        quirks.install(patches)
        openapi.install(patches)
        shortcuts.settle_sooner(patches)
        yield


@pytest.fixture(autouse=True)
def requests_fit_the_api():
    yield
    faults, openapi.faults[:] = openapi.faults[:], []
    assert not faults, "\n".join(faults)


@pytest.fixture
def without_threads(request, monkeypatch):
    if not request.node.get_closest_marker("threads"):
        shortcuts.install(monkeypatch)


@pytest.fixture
def real_data():
    """Public results files, which are kept outside the repository."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public results files are not here")
    return folder


@pytest.fixture
async def server(tmp_path, caplog):
    """The bot in a simulated server. A test that expects a logged error clears `caplog`."""
    async with running(tmp_path / "league.db") as server:
        yield server
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.text


def pytest_configure(config):
    config.addinivalue_line("markers", "threads: takes none of the shortcuts in tests/shortcuts.py")
    _keep_files_in_memory()
    _keep_to_one_core()


def _keep_files_in_memory():
    """Every commit waits for the disk, unless `tmp_path` is on none."""
    if os.access(IN_MEMORY, os.W_OK) and shutil.disk_usage(IN_MEMORY).free > 2 * 2**30:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(IN_MEMORY))


def _keep_to_one_core():
    """Keeps each xdist worker on one core, where its threads hand work over at far less cost."""
    worker = os.environ.get("PYTEST_XDIST_WORKER")
    if worker and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cores[int(worker.removeprefix("gw")) % len(cores)]})


def pytest_collection_modifyitems(items):
    """The tests that wait in real time go first, while the linters can use the idle core."""
    items.sort(key=lambda item: item.path.parent.name != "faults")


def pytest_collection_finish():
    # Every full collection would otherwise rescan all the libraries that the tests import.
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
