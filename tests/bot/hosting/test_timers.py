import asyncio
import datetime
from types import SimpleNamespace

from blindpour.bot.hosting import timers


async def test_the_timers_go_on_when_the_clock_is_set_back(monkeypatch):
    years_ahead, ticks, done = [1, 1, 1, 1, 0, 0], [], asyncio.Event()

    class JumpingClock(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return super().now(tz) + datetime.timedelta(days=365 * years_ahead[min(len(ticks), 5)])

    class Counting(timers.Timers):
        async def tick(self):
            ticks.append(JumpingClock.now())
            if len(ticks) == 8:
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
    assert (ticks[2] - ticks[4]).days >= 364
