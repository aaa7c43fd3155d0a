import pytest

from blindpour.bot.tasting.durations import parse_duration
from blindpour.refusal import Refusal
from tests.evening import board, manage, open_pad, results, score, seat, start


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        *[("2h", 120), ("3 days", 4320), ("in 45 Min", 45), ("1h30", 90), ("1,5 hours", 90), ("1h 30m", 90)],
        *[("a week", 10080), ("half an hour", 30), ("1 day, 2 hrs and 5 mins", 1565), ("tomorrow", 1440)],
        ("an hour and a half", 90),
    ],
)
def test_times_as_people_type_them(typed, minutes):
    assert parse_duration(typed) == minutes * 60


@pytest.mark.parametrize("typed", ["", "3", "soon", "2 months", "-2h"])
def test_an_unclear_time_is_refused(typed):
    with pytest.raises(Refusal, match="3 days"):
        parse_duration(typed)


async def close_in(host, when, reveal=False):
    await manage(host, "Options", "Closing time")
    return await host.submit(when=when, reveal=reveal)


def notices(sim, words):
    return [
        message for message in sim.messages() if words in message.text and "Scores from" not in message.text
    ]


async def test_one_reminder_pings_the_unfinished_and_then_scoring_closes(sim):
    host = await start(sim)
    await close_in(host, "4 min")
    assert f"<t:{int(sim.env.now().timestamp()) + 240}:f>" in board(sim).text
    phones = await seat(sim, {"Ann": [1, 2, 3], "Ben": [2]})
    pad = await open_pad(phones["Ben"])

    await sim.env.advance_time(200)
    (reminder,) = notices(sim, "closes")
    assert reminder.text.endswith(f"Not finished yet: <@{phones['Ben'].actor.id}>")
    sent = [request.json for request in sim.env.http_requests if "Not finished" in str(request.json)]
    assert sent[0]["allowed_mentions"]["users"] == [phones["Ben"].actor.id]

    await sim.env.advance_time(100)
    assert len(notices(sim, "closes")) == len(notices(sim, "is closed")) == 1
    assert "closed" in (await phones["Ben"].tap("3", on=pad)).text and results(sim) == []


async def test_an_anonymous_reminder_does_not_single_out_who_left_gaps(sim):
    host = await start(sim)
    await manage(host, "Options", "Anonymous")
    await close_in(host, "1m")
    phones = await seat(sim, {"Ann": [1, 2, 3], "Ben": [2]})
    await sim.env.advance_time(55)
    assert all(phone.actor.mention in notices(sim, "closes")[0].text for phone in phones.values())


async def test_a_closing_time_can_be_extended_and_removed(sim):
    host = await start(sim)
    await close_in(host, "2m")
    await close_in(host, "+2m")
    await sim.env.advance_time(150)
    assert "Score" in board(sim).buttons
    await close_in(host, "never")
    await sim.env.advance_time(150)
    assert "Score" in board(sim).buttons and len(sim.messages()) == 1


async def test_a_reveal_that_came_due_during_downtime_fires_once(sim):
    host = await start(sim)
    await close_in(host, "3 days", reveal=True)
    await seat(sim)
    await sim.restart(downtime=4 * 86400)
    await sim.restart()
    await sim.env.advance_time(60)
    assert len(results(sim)) == 1 and len(sim.messages()) == 2


async def test_an_automatic_reveal_without_scores_only_closes(sim):
    host = await start(sim)
    await close_in(host, "1m", reveal=True)
    await sim.env.advance_time(75)
    assert len(notices(sim, "no scores to reveal")) == 1
    await manage(host, "Reopen scoring")
    await sim.env.advance_time(30)
    assert "Saved" in (await score(host, [3])).text
