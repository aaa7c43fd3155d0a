import asyncio
import datetime
from types import SimpleNamespace

import pytest

from blindpour.bot.hosting import timers


@pytest.mark.parametrize("years_ahead", [[1, 1, 1, 1, 0, 0], [0, 0, 0, 0, 1, 1]])
async def test_the_timers_keep_their_pace_when_the_clock_jumps(monkeypatch, years_ahead):
    ticks, done = [], asyncio.Event()

    class JumpingClock(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return super().now(tz) + datetime.timedelta(days=365 * years_ahead[min(len(ticks), 5)])

    class Counting(timers.Timers):
        async def tick(self):
            ticks.append(JumpingClock.now())
            if len(ticks) == 12:
                done.set()

    clock = SimpleNamespace(**vars(datetime) | {"datetime": JumpingClock})
    for module in ("discord.utils", "discord.ext.tasks"):
        monkeypatch.setattr(f"{module}.datetime", clock)
    monkeypatch.setattr(timers, "TICK_SECONDS", 0.01)
    (counting := Counting(None, None, None, None)).start()
    try:
        await asyncio.wait_for(done.wait(), 10)
    finally:
        counting.stop()
    assert abs((ticks[2] - ticks[4]).days) >= 364
    assert (ticks[11] - ticks[5]).total_seconds() > 0.02, "Missed ticks are not made up in a rush."
