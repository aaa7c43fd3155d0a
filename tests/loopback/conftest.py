import pytest

from tests.loopback.evening import NO_WORKER, QUICK_RETRIES, Evening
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


@pytest.fixture
def quick_timers(bot):
    """Ask for it before `evening`."""
    bot.setup += "from blindpour.bot.hosting import timers; timers.TICK_SECONDS = 0.05\n"


@pytest.fixture
async def evening(discord, bot):
    """A tasting of three named glasses on a running bot without a worker. A traceback fails the test."""
    bot.setup += NO_WORKER + QUICK_RETRIES + "from blindpour.bot.running import app; app.FINISH_SECONDS = 120"
    await bot.start()
    evening = await Evening(discord).start()
    await evening.name_samples(["Zwickel Pils", "Amber Ale", "Midnight Stout"])
    yield evening
    assert "Traceback" not in bot.log, bot.log
