import pytest


@pytest.fixture(autouse=True)
def without_threads(without_threads):
    """Every test of a command takes the shortcuts, unless it is marked `threads`."""
