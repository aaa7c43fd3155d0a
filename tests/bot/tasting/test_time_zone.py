"""A server's time zone: closing by the clock, and one date for a tasting wherever it is shown."""

import datetime
from zoneinfo import ZoneInfo

import pytest

from blindpour.bot.hosting.durations import is_clock_time, parse_clock_time
from blindpour.refusal import Refusal
from tests.evening import board, manage, start

BERLIN, LOS_ANGELES = ZoneInfo("Europe/Berlin"), ZoneInfo("America/Los_Angeles")
# A Saturday evening. That night the clocks go forward.
SATURDAY = int(datetime.datetime(2026, 3, 28, 19, 0, tzinfo=BERLIN).timestamp())


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        *[("21:00", 2), ("9pm", 2), ("at 9:30 PM", 2.5), ("21.00", 2), ("12am", 5), ("19:00", 23)],
        *[("tomorrow 21:00", 25), ("Sat 21:00", 2), ("Saturday at 18:00", 166), ("mon, 12pm", 40)],
    ],
)
def test_a_clock_time_is_its_next_occurrence(typed, hours):
    assert is_clock_time(typed)
    assert parse_clock_time(typed, SATURDAY, BERLIN) == SATURDAY + hours * 3600


def test_durations_are_no_clock_times_and_impossible_times_are_refused():
    assert not any(map(is_clock_time, ["9", "1h30", "1.25 hours", "tomorrow", "45 min"]))
    for typed in ("25:00", "13pm", "20:61", "today 18:00", "someday 21:00"):
        with pytest.raises(Refusal):
            parse_clock_time(typed, SATURDAY, BERLIN)


async def close_at(host, **fields):
    await manage(host, "Options", "Closing time")
    return await host.submit(**fields)


def closing_clock(sim, zone):
    closes_at = int(board(sim).text.partition("<t:")[2].partition(":")[0])
    return f"{datetime.datetime.fromtimestamp(closes_at, zone):%H:%M}"


async def test_the_closing_time_asks_for_a_zone_until_a_manager_has_given_one(sim):
    host, manager = await start(sim), sim.join("Mia", manager=True)
    # Hours away from now, whenever this runs.
    berlin, pacific = (
        f"{(sim.env.now() + datetime.timedelta(hours=5)).astimezone(zone):%H}:00"
        for zone in (BERLIN, LOS_ANGELES)
    )
    assert "needs a time zone" in (await close_at(host, when=berlin)).text
    assert "No time zone has that name" in (await close_at(host, when=berlin, zone="EST")).text
    await close_at(host, when=berlin, zone="berlin")
    assert closing_clock(sim, BERLIN) == berlin
    assert "Only a server manager" in (await host.command("settings", time_zone="Berlin")).text
    assert "No time zone yet" in (await manager.command("settings")).text

    assert "now America/Los Angeles" in (await close_at(manager, when=pacific, zone="Los Angeles")).text
    await close_at(host, when=berlin)
    await sim.env.advance_time(5)
    assert closing_clock(sim, LOS_ANGELES) == berlin
    assert "Europe/Berlin" in (await manager.command("settings", time_zone="Europe/Berlin")).text
