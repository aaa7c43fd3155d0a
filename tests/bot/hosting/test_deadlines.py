import pytest

from blindpour.bot.ui.times import parse_duration
from blindpour.refusal import Refusal
from blindpour.storage.scoring import scores
from blindpour.storage.tasting.tasters import Member
from tests.bot.hosting.test_plans import get_list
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
    assert sent[0]["content"] == reminder.text, "A push notification shows only plain content."

    await sim.env.advance_time(100)
    assert [(notice.text, notice.buttons) for notice in sim.messages()[1:]] == [
        ("-# Scoring for **Friday beers** has ended.", []),
        ("🔒 Scoring for **Friday beers** is closed. The host can `/reveal` it now.", ["Host"]),
    ]
    assert "closed" in (await phones["Ben"].tap("3", on=pad)).text and results(sim) == []


async def test_a_reminder_follows_the_closing_time(sim):
    host = await start(sim)
    await close_in(host, "1m", reveal=True)
    closes_at = int(sim.env.now().timestamp()) + 60
    assert "Revealed" not in board(sim).text and "the reveal follows" in board(sim).text
    await sim.env.advance_time(55)
    await close_in(host, "+1h")
    (reminder,) = sim.messages()[1:]
    assert f"<t:{closes_at + 3600}:R>" in reminder.text and reminder.buttons == ["Score"]
    await close_in(host, "never")
    assert "no longer has a closing time" in sim.messages()[1].text
    await manage(host, "Close scoring")
    assert "has ended" in sim.messages()[1].text and sim.messages()[1].buttons == []


async def test_a_reminder_to_a_crowd_fits_in_one_message(sim):
    host = await start(sim, title="*" * 100)
    await close_in(host, "1m")
    for number in range(80):
        member = Member(sim.server.id, 2**63 - 1 - number, f"Taster {number}")
        await sim.bot.db.write(scores.save, member, scores.Turn(1, 0, 1), 3)
    await sim.env.advance_time(55)
    (reminder,) = notices(sim, "closes")
    assert len(reminder.text) <= 2000 and reminder.text.endswith("and 21 more")


async def test_an_anonymous_reminder_mentions_nobody(sim):
    host = await start(sim)
    await manage(host, "Options", "Anonymous")
    await close_in(host, "1m")
    await seat(sim, {"Ann": [1, 2, 3], "Ben": [2]})
    await sim.env.advance_time(55)
    (reminder,) = notices(sim, "closes")
    assert "@" not in reminder.text and "finished" not in reminder.text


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
    assert "has been reopened" in sim.messages()[-1].text and sim.messages()[-1].buttons == []
    assert "Saved" in (await score(host, [3])).text
    await manage(host, "Close scoring")
    assert sim.messages()[-1].text.endswith("The host can `/reveal` it now.")


async def test_a_closing_time_leaves_a_reveal_that_would_skip_the_final_to_the_host(cheap_sim):
    sim = cheap_sim
    host, ann = await start(sim, 6, format="competition"), sim.join("Ann")
    assert "left to you" not in (await close_in(host, "2h")).text
    receipt = (await close_in(host, "1m", reveal=True)).text
    assert "left to you" in receipt and "reveal follows" not in receipt + board(sim).text
    await ann.tap(*(f"{1 + glass / 2:g}" for glass in await get_list(ann)))
    await sim.env.advance_time(75)
    assert not results(sim) and sim.messages()[-1].text.endswith("The host can `/reveal` it now.")
    assert "A final" in (await host.command("reveal")).buttons
