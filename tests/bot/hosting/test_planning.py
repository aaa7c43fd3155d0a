"""A tasting that is planned ahead. The simulator's clock starts on Thursday 1 January 2026, at 0:00 UTC."""

import json

import pytest

from blindpour.storage import limits
from tests.bot.history.club import exported
from tests.bot.hosting.test_bring import appoint, bring
from tests.evening import NAMES, board, manage, name_samples, play, results, reveal, score, seat, start

HOUR, DAY = 3600, 86400
BEGINS = "begins, and scoring is open"


def posts_with(sim, words):
    return [message for message in sim.messages() if words in message.text]


async def date_in_history(sim, title="Stouts"):
    rows = await exported(sim.join("Archivist", manager=True))
    (date,) = {row["date"] for row in rows if row["tasting"] == title}
    return date


async def plan(sim, when="7 days", **options):
    """Returns the host's phone and the board."""
    return await start(sim, title="Stouts", when=when, **options), board(sim)


async def test_bottles_gather_while_another_tasting_is_held_and_then_one_post_opens_it(sim, no_model):
    host, planned = await plan(sim, "8 Jan 20:00 (Berlin)", host=sim.join("Host", manager=True))
    assert "time zone is now Europe/Berlin" in host.screen.text
    assert "<t:1767898800:F>" in planned.text and planned.buttons == ["Bring a bottle", "Host"]
    ann = sim.join("Ann")
    await ann.tap("Bring a bottle", on=planned)
    await ann.submit(name="Guinness\nMurphy's")
    assert "planned for <t:1767898800:f>" in (await ann.command("score", sample="1", score="3")).text
    await ann.command("privacy")
    (copy,) = (await ann.tap("Get a copy")).files.values()
    (hers,) = json.loads(copy)["tastings"]
    assert (hers["held_at"], hers["state"]) == ("2026-01-08T20:00:00+01:00", "planned")
    assert [bottle["name"] for bottle in hers["bottles"]] == ["Guinness", "Murphy's"]

    await play(sim)
    await sim.restart(7 * DAY)
    before = len(sim.messages())
    await sim.skip(19 * HOUR)
    await sim.restart()
    await sim.skip(60)
    (opening,) = sim.messages()[before:]
    assert BEGINS in opening.text and "Score" in sim.see(sim.channel.id, planned.id).buttons
    await appoint(host, pourer=host)
    await ann.tap("Score", "4", "2", on=opening)
    assert "Guinness" in (await reveal(host)).text
    assert await date_in_history(sim) == "2026-01-08"
    assert "Stouts" in (await manage(host)).text  # the latest, although the other was started after it
    assert "Reopen scoring" in host.screen.buttons


@pytest.mark.parametrize(
    ("options", "open_flights"),
    [
        ({"scale": "ranking"}, 0),
        ({"scale": "Nose 3, Body 5"}, 0),
        ({"format": "triangle"}, 0),
        ({"format": "competition"}, 0),
        ({"format": "flights", "samples": 8}, 1),
        ({"format": "competition", "samples": 60}, 2),
    ],
)
async def test_each_format_opens_as_it_would_have_started(sim, options, open_flights):
    host, planned = await plan(sim, **options)
    assert ("Bring a bottle" in planned.buttons) == (options.get("format") != "triangle")
    assert [label for label in (await manage(host)).buttons if label.startswith("Open")] == ["Open it now"]
    await sim.skip(7 * DAY)
    (opening,) = posts_with(sim, BEGINS)
    opened = board(sim)
    assert opened.text.count(" · open") == open_flights
    ann = sim.join("Ann")
    assert (await ann.tap("Score", on=opening)).text == (await ann.tap("Score", on=opened)).text
    await manage(host, *(["Cancel…"] if open_flights else []), "Cancel tasting")
    await start(sim, title="Stouts", host=host, **options)
    assert (board(sim).text, board(sim).buttons) == (opened.text, opened.buttons)


async def test_nobody_is_asked_to_pour_before_the_day(sim):
    host, _ = await plan(sim)
    await name_samples(host, ["Guinness"])
    assert (await bring(sim.join("Ann"), ["Murphy's"])).buttons == ["Add a photo"]


async def test_a_bottle_that_comes_after_an_early_deal_is_not_told_that_the_tasting_has_begun(sim):
    host, _ = await plan(sim)
    await bring(sim.join("Ann"), ["Guinness", "Murphy's"])
    await appoint(host, pourer=host)
    receipt = await bring(sim.join("Ben"), ["Beamish"])
    assert "**Glass 3** · Beamish" in receipt.text and "under way" not in receipt.text


async def test_a_calendar_has_its_own_dates_and_shares_the_channel(sim):
    host = await start(sim, format="calendar", when="2 days")
    assert "dates of its own" in host.screen.text and not sim.messages()
    await start(sim, title="Advent", format="calendar", host=host)
    assert "A later date" not in (await manage(host, "Options")).buttons
    await plan(sim, host=host)
    assert (await manage(host)).buttons == ["Advent", "Stouts · 8 Jan 2026"]
    assert "Calendar" not in (await host.tap("Stouts · 8 Jan 2026", "Glasses")).buttons
    await sim.skip(7 * DAY)
    assert posts_with(sim, BEGINS)


@pytest.mark.parametrize(
    ("when", "why"),
    [("Friday 8pm", "Add your city"), ("400 days", "a year ahead"), ("someday", "Say how long")],
)
async def test_an_unclear_date_plans_nothing(sim, when, why):
    host = await start(sim, when=when)
    assert why in host.screen.text and "no tasting in this channel" in (await manage(host)).text


async def test_the_host_moves_it_opens_it_early_and_puts_it_off_again(sim, no_model):
    host, planned = await plan(sim)
    await manage(host, "Move the date")
    twin = host.form
    await host.tap("Move the date")
    await host.submit(when="+7 days")
    host.form = twin
    await host.submit(when="+7 days")
    await sim.skip(8 * DAY)
    assert not posts_with(sim, BEGINS) and "<t:17684352" in board(sim).text  # 15 January
    assert "Only the host" in (await sim.join("Ann").tap("Host", on=planned)).text

    old = await manage(host)
    await manage(host, "Open it now")
    await host.tap("Open it now", on=old)
    assert len(posts_with(sim, BEGINS)) == 1
    await manage(host, "Options", "A later date")
    await host.submit(when="2 days")
    assert not posts_with(sim, BEGINS) and "Score" not in board(sim).buttons
    await sim.skip(2 * DAY)
    await manage(host, "Options", "A later date")
    await seat(sim)
    assert "cannot be put off" in (await host.submit(when="2 days")).text
    await reveal(host)
    assert await date_in_history(sim) == "2026-01-11"


@pytest.mark.parametrize("stray_taps", [[], [3]])
async def test_the_history_has_the_day_of_tasting_if_nobody_came_on_the_planned_one(
    sim, no_model, stray_taps
):
    host, _ = await plan(sim)
    await sim.skip(7 * DAY)
    await score(sim.join("Curious"), stray_taps)
    await sim.skip(DAY)
    await seat(sim)
    await sim.skip(DAY)
    await reveal(host)
    assert await date_in_history(sim) == "2026-01-09"


async def test_it_waits_for_a_tasting_that_is_still_running_and_says_so_once(sim, no_model):
    other = await start(sim)
    await seat(sim)
    host, planned = await plan(sim, "2h")
    await sim.skip(2 * HOUR)
    await sim.skip(HOUR)
    assert len(posts_with(sim, "is due")) == 1 and not posts_with(sim, BEGINS)
    assert "Friday beers** is still running" in (await host.tap("Host", "Open it now", on=planned)).text
    assert "Saved" in (await other.command("score", sample="1", score="3")).text
    await reveal(other)
    await sim.skip(10)
    assert posts_with(sim, BEGINS) and not posts_with(sim, "is due")


@pytest.mark.parametrize("is_blocked", [False, True])
async def test_a_date_that_is_long_past_waits_for_the_host(sim, is_blocked):
    host, _ = await plan(sim, "2h")
    if is_blocked:
        other = await start(sim)
        await sim.skip(2 * HOUR)
    await sim.restart(3 * DAY)
    await sim.skip(HOUR)
    if is_blocked:
        await manage(other, "Cancel tasting")
        await sim.skip(10)
    (missed,) = posts_with(sim, "could not open then")
    assert not posts_with(sim, BEGINS) and not posts_with(sim, "is due")
    assert "Only the host" in (await sim.join("Ann").tap("Open it now", on=missed)).text
    await host.tap("Open it now", on=missed)
    assert posts_with(sim, BEGINS) and not sim.see(sim.channel.id, missed.id).buttons


async def test_a_laptop_that_is_switched_on_late_that_evening_opens_it(sim):
    await plan(sim, "2h")
    await sim.restart(4 * HOUR)
    await sim.skip(10)
    assert len(posts_with(sim, BEGINS)) == 1


async def test_a_cancelled_plan_stays_shut_and_comes_back_beside_a_running_tasting(sim):
    host, planned = await plan(sim, "2h")
    await bring(sim.join("Ann"), ["Guinness"])
    await manage(host, "Cancel tasting")
    await sim.skip(2 * HOUR)
    assert len(sim.messages()) == 1
    await start(sim, host=host)
    assert "1 so far" in (await host.tap("Host", "Plan it again", on=planned)).text
    assert "Score" in board(sim).buttons and "Score" not in sim.see(sim.channel.id, planned.id).buttons


async def test_commands_ask_which_tasting_unless_only_one_can_be_meant(sim, no_model):
    host, _ = await plan(sim)
    await start(sim, host=host)
    ann, both = sim.join("Ann"), ["Friday beers", "Stouts · 8 Jan 2026"]
    assert (await manage(host)).buttons == both
    assert (await ann.command("tasting bring")).buttons == both
    await ann.tap(both[1])
    await ann.submit(name="Guinness")
    assert "bottle" not in board(sim).text
    await score(ann, [1, 2, 3])
    await host.command("tasting manage")
    await host.tap(both[0], "Name the samples")
    await host.submit(name="\n".join(NAMES))
    assert "Guinness" not in (await reveal(host)).text and len(results(sim)) == 1
    await ann.command("tasting bring")
    assert ann.prefilled["name"] == "1: Guinness"

    await start(sim, title="Sours", when="14 days", host=host)
    assert (await ann.command("tasting board")).buttons == [both[1], "Sours · 15 Jan 2026"]
    await ann.tap(both[1])
    assert "1 bottle from Ann" in sim.messages()[-1].text and len(posts_with(sim, "## Stouts")) == 1


async def test_a_channel_holds_only_so_many_plans(sim, monkeypatch):
    monkeypatch.setattr(limits, "UPCOMING", 1)
    host, _ = await plan(sim)
    assert "at most" in (await start(sim, when="3 days")).screen.text
    await manage(host, "Move the date")
    assert "It opens by itself" in (await host.submit(when="3 days")).text
