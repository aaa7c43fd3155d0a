"""Clock times and dates as people type them."""

import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blindpour.bot.ui.times import is_clock_time, parse_clock_time, parse_duration, parse_time_of_day
from blindpour.refusal import Refusal

BERLIN = ZoneInfo("Europe/Berlin")


def at(text, fold=0):
    return int(datetime.datetime.fromisoformat(f"2026-{text}").replace(tzinfo=BERLIN, fold=fold).timestamp())


SATURDAY = at("03-28 19:00")  # that night the clocks go forward
MEANINGS = {
    "03-28 21:00": "21:00 | 9pm | 9 p.m. | 21.00 | at 21 | Sat 21:00 | tonight 9pm | 9 tonight"
    " | this evening at 9",
    "03-28 21:30": "at 9:30 PM | tonight 9:30 | today 21h30 | 21:30 tonight",
    "03-29 00:00": "midnight | 12am | tonight at midnight | Saturday midnight | 24:00 | 12 midnight",
    "03-29 01:00": "tonight 1am | Saturday night at 1",
    "03-29 03:30": "2:30",  # which the clocks skip
    "03-29 12:00": "noon | tomorrow at 12 noon",
    "03-29 19:00": "19:00 | 7pm tomorrow | tomorrow evening at 7 o’clock",
    "03-30 00:00": "tomorrow midnight | Sunday at midnight",
    "03-30 12:00": "mon, 12pm | the day after tomorrow at noon",
    "04-04 18:00": "Saturday at 18:00",
    "04-22 20:00": "22 Apr 20:00 | April 22nd, 8pm | 8 pm Apr 22 | 20:00 22 April | 2026-04-22 20:00"
    " | Wed 22 Apr 2026 at 20:00 | on the 22nd of April at 8 in the evening",
}


@pytest.mark.parametrize("meant", MEANINGS)
def test_a_clock_time_is_its_next_occurrence(meant):
    for typed in MEANINGS[meant].split(" | "):
        assert is_clock_time(typed) and parse_clock_time(typed, SATURDAY, BERLIN) == at(meant), typed


def test_in_the_small_hours_tonight_is_not_over():
    for typed in ("tonight 1am", "Friday night at 1"):
        assert parse_clock_time(typed, at("03-28 00:30"), BERLIN) == at("03-28 01:00")
    assert parse_clock_time("tonight 9pm", at("03-28 00:30"), BERLIN) == at("03-28 21:00")


@pytest.mark.parametrize("typed", ["2:30", "today 2:30", "Sunday 2:30", "25 Oct 2:30"])
def test_the_hour_that_autumn_repeats_does_not_cost_a_day(typed):
    first, second = at("10-25 02:30"), at("10-25 02:30", fold=1)
    for now, meant in ((first - 600, first), (first + 600, second), (second - 600, second)):
        assert parse_clock_time(typed, now, BERLIN) == meant


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        ("No clock shows", ["25:00", "13am", "20:61", "24:30"]),
        ("has passed", ["today 18:00", "27 Mar 20:00"]),
        ("Add a time", ["22 Apr", "Friday", "tonight"]),
        ("twice a day", ["Friday at 9", "22 Apr 8", "8 o'clock"]),
        ("month as a word", ["4/5 20:00", "22.4. 20:00"]),
        ("that weekday", ["Friday 22 Apr 20:00"]),
        ("coming year", ["31 Apr 20:00", "22 Apr 2062 20:00"]),
        ("Say how long", ["someday 21:00", "next Friday 9pm", "21:00 22:00"]),
    ],
)
def test_a_refusal_names_its_cause(reason, texts):
    for typed in texts:
        assert is_clock_time(typed), typed
        with pytest.raises(Refusal, match=reason):
            parse_clock_time(typed, SATURDAY, BERLIN)


def test_lengths_of_time_are_no_clock_times():
    assert not any(map(is_clock_time, ["9", "1h30", "1.25 hours", "tomorrow", "45 min"]))


def test_a_time_of_day_takes_the_same_words():
    assert [f"{parse_time_of_day(typed):%H:%M}" for typed in ("noon", "midnight", "6pm")] == [
        "12:00",
        "00:00",
        "18:00",
    ]
    with pytest.raises(Refusal, match="No clock"):
        parse_time_of_day("Friday 18:00")


PIECES = (
    "0 9 12 24 99 2026 0000-0-0 21:00 1,5 ² ٣ - : h d am pm at Feb Fri tonight tomorrow midnight MONTH1 UNIT"
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", " "]), max_size=8).map("".join))
def test_any_text_is_read_or_refused(typed):
    try:
        if is_clock_time(typed):
            assert parse_clock_time(typed, SATURDAY, BERLIN) > SATURDAY
        else:
            assert parse_duration(typed) >= 0
    except Refusal as refusal:
        assert str(refusal).endswith(".")
