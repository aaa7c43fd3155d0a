"""Shortcuts through an evening on the stand-in."""

from tests.loopback.phone import Phone
from tests.loopback.world import CHANNEL, SERVER, until

# For the launcher. Where the figures do not matter, the Dirichlet fallback saves starting JAX.
NO_WORKER = "import sys; sys.executable = '/no/worker'\n"
QUICK_RETRIES = """
from blindpour.bot.running import service
service.FIRST_PAUSE = 0.05
"""
RESULT, OVERALL = "-# Ranked by", " · overall"


class Evening:
    def __init__(self, discord, server_id=SERVER, channel_id=CHANNEL):
        self.discord, self.server_id, self.channel_id = discord, server_id, channel_id
        self.host = self.join("Host")
        self.board = None

    def join(self, name):
        return Phone(self.discord, name, self.server_id, self.channel_id)

    def public(self, containing=""):
        return self.discord.public(containing, self.channel_id)

    async def start(self, samples=3):
        self.board = await self.host.command("tasting start", title="Friday beers", samples=samples)
        return self

    async def seat(self, name, scores=()):
        phone = self.join(name)
        await phone.tap("Score", *(f"{score:g}" for score in scores), on=self.board)
        return phone

    async def manage(self, *taps):
        return await self.host.tap(*taps, on=await self.host.command("tasting manage"))

    async def name_samples(self, names):
        await self.manage("Name the samples")
        await self.host.submit("\n".join(names))

    async def result(self, charts=0):
        """The newest result, once it has this many charts."""
        await until(lambda: (found := self.public(RESULT)) and len(found[-1].files) >= charts)
        return self.public(RESULT)[-1]
