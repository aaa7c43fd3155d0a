import pytest

from blindpour.bot.demo.simulator import simulate
from tests.walk.walk import BrokenWorker


@pytest.fixture
async def cheap_sim(database):
    """Without the model, for scenarios whose figures do not matter."""
    async with simulate(database, BrokenWorker()) as sim:
        yield sim
