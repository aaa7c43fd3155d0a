"""The demo to click through: you host in the simulator's preview, and made-up friends taste along."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import simcord

from blindpour.bot.demo import friends
from blindpour.bot.demo.simulator import Phone, Simulator
from blindpour.bot.demo.story import set_the_table
from blindpour.storage.hosting import tables
from blindpour.storage.hosting.tables import Board, Table
from blindpour.storage.reveal import posts
from blindpour.storage.tasting import flights

BEAT_SECONDS = 2
SETTING_UP = 15  # beats for which friends leave a new tasting alone, as the first score fixes its options
DAY = 10  # beats that a calendar's day lasts, once the friends have scored it


async def serve(simulator: Simulator, announce: Callable[[str], None]) -> None:
    """Serve the preview, and keep the party going until interrupted. `announce` gets its address."""
    you = simulator.join("Visitor", manager=True)
    party = Party(simulator, await set_the_table(simulator, you, narrate=lambda *_: None))
    simulator.env.backend.delete_message(simulator.channel.id, you.screen.id)  # leaves just the board
    async with simulator.env.preview(simulator.channel, viewers=[you.actor], layout="channel") as preview:
        announce(preview.url)
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(simcord.SetupError):  # the simulator takes one action at a time, and yours go first
                if await party.beat():
                    await preview.refresh()


class Party:
    """All that happens without you: the friends score whatever you start, and time passes."""

    def __init__(self, simulator: Simulator, phones: list[Phone]) -> None:
        self._simulator = simulator
        self._phones = phones
        self._tasted: dict[tuple[Phone, int], object] = {}  # what was open when they last scored a tasting
        self._beats: Counter[int] = Counter()  # for which each tasting has been waiting

    async def beat(self) -> bool:
        """Let one friend score, or some time pass. Returns whether the channel has changed."""
        simulator = self._simulator
        before = [seen.components for seen in simulator.messages()]
        for is_calendar in (False, True):
            place = simulator.server.id, simulator.channel.id
            if flight := await simulator.bot.db.read(flights.running, *place, is_calendar):
                board = await simulator.bot.db.read(tables.load_board, flight.server_id, flight.id)
                await self._carry_on(board)
        await simulator.env.advance_time(BEAT_SECONDS)
        return before != [seen.components for seen in simulator.messages()]

    async def _carry_on(self, board: Board) -> None:
        """Give the host time to set a tasting up, then let a friend score, and then end a calendar's day."""
        at_hand = board.table
        tasting_id = at_hand.flight.tasting_id
        self._beats[tasting_id] += 1
        has_begun = at_hand.any_scored or any(flight.revision for flight in at_hand.flights)
        is_setting_up = not has_begun and not at_hand.flight.opens_at and self._beats[tasting_id] < SETTING_UP
        if is_setting_up or (at_hand.waiting_bottles and at_hand.flight.is_gathering):
            return
        if await self._next_friend_scores(board):
            self._beats[tasting_id] = 0
        elif at_hand.flight.opens_at and self._beats[tasting_id] >= DAY:
            self._beats[tasting_id] = 0
            await self._skip_to_next_day(at_hand)

    async def _next_friend_scores(self, board: Board) -> bool:
        open_flights = [flight for flight in board.under_way if flight.state == "open"]
        tasting_id = board.table.flight.tasting_id
        post = await self._simulator.bot.db.read(posts.board, tasting_id)
        if not open_flights or not post or not (board_id := post.message_id):
            return False
        offer = [(flight.id, flight.role_id, board.glasses[flight.id]) for flight in open_flights]
        for phone in self._phones:
            if self._tasted.get((phone, tasting_id)) != offer:
                for flight in open_flights:
                    await phone.tap("Score", on=self._simulator.see(phone.channel.id, board_id))
                    await friends.score(phone, flight)
                self._tasted[phone, tasting_id] = offer
                return True
        return False

    async def _skip_to_next_day(self, table: Table) -> None:
        moments = [day.opens_at if day.state == "planned" else day.closes_at for day in table.flights]
        if next_turn := min(filter(None, moments), default=None):
            await self._simulator.skip(max(next_turn - self._simulator.env.now().timestamp(), 0))
