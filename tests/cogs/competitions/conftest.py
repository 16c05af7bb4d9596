import pytest

from tests.cogs.competitions.circuit import Circuit


@pytest.fixture
async def circuit(server):
    await server.create("circuit", "Tour")
    return Circuit(server)
