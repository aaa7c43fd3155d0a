import pytest

from tests.loopback.process import BotProcess
from tests.loopback.stand_in import Discord
from tests.payloads import check_request


@pytest.fixture
async def discord():
    async with Discord(check_request) as stand_in:
        yield stand_in


@pytest.fixture
async def bot(discord, tmp_path):
    """Not started yet."""
    async with BotProcess(discord, tmp_path) as process:
        yield process
