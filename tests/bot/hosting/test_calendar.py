"""A calendar: its form, a month of days, and the tastings beside it."""

import datetime
from zoneinfo import ZoneInfo

import pytest

from blindpour.bot.ui.times import parse_date
from blindpour.refusal import Refusal
from tests.bot.history.club import exported, other_server
from tests.evening import board, manage, name_samples, open_pad, reveal, score, start

BERLIN = ZoneInfo("Europe/Berlin")
DRAMS = [f"Dram {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]


def evening_of(day, month=3):
    return datetime.datetime(2026, month, 1, 18, tzinfo=BERLIN) + datetime.timedelta(day - 1)


def seconds_until(sim, moment):
    return moment.timestamp() - sim.env.now().timestamp()


async def go_to(sim, moment):
    """Jump there, and let the timers tick once. Returns the posts that this brings."""
    before = len(sim.messages())
    await sim.skip(seconds_until(sim, moment))
    return sim.messages()[before:]


async def calendar(sim, samples, **form):
    host = await start(sim, samples=samples, title="Advent", format="calendar")
    assert "days are laid out" in host.screen.text
    await host.tap("Set the dates")
    await host.submit(**{"first": "today", "time": "0:00", "zone": "UTC"} | form)
    return host


async def test_a_calendar_runs_for_24_days_through_a_clock_change_and_an_outage(cheap_sim):
    """Day 1 is 15 March, and the clocks go forward on the 29th."""
    sim = cheap_sim
    host = await calendar(sim, 24, first="15 March", time="6pm", zone="Berlin")
    assert "24 days, from **15 Mar 2026** to **7 Apr 2026**, at 18:00 (Europe/Berlin)" in host.screen.text
    assert "Score" not in board(sim).buttons
    await name_samples(host, DRAMS)
    ann, ben, cleo = (sim.join(name) for name in ("Ann", "Ben", "Cleo"))

    async def taste(day):
        for phone in (ann, ben):
            await phone.command("score", sample=str(day), score="5" if day == 7 else str(1 + day % 3))

    posts = {}
    for day in [*range(1, 18), *range(20, 25)]:
        opens = evening_of(14 + day)
        if day == 15:  # 23 hours after the last
            assert await go_to(sim, opens - datetime.timedelta(minutes=1)) == []
        if day == 20:
            before = len(sim.messages())
            await sim.restart(seconds_until(sim, opens) + 2 * 3600)
            (posts[day],) = sim.messages()[before:]
            assert "Still open: Day 17, Day 18 and Day 19." in posts[day].text
            await taste(18)
        else:
            *results, posts[day] = sorted(await go_to(sim, opens), key=lambda post: "is open" in post.text)
            assert len(results) == (day == 22)  # day 18 never had a post of its own
        assert f"**Advent · Day {day}** is open: glass {day}." in posts[day].text
        assert len(posts[day].text) < 200 and "Dram" not in posts[day].text
        await taste(day)
        if day == 3:
            await sim.restart()
            await cleo.tap("All days", on=posts[day])
            assert "Dram" not in (await cleo.pick("Day 1 · revealed, to catch up")).text
            late = await cleo.tap("5")
            assert "Dram A" in late.text and "Yours: **5**, kept apart as not blind" in late.text
            assert "not blind" in (await cleo.command("score", sample="2", score="5")).text
            assert "blind stands" in (await ann.command("score", sample="2", score="5")).text

    first = sim.see(sim.channel.id, posts[1].id)
    assert "Glass 1 · **Dram A**" in first.text and "Ann\u00a02 · Ben\u00a02" in first.text
    assert not first.files and "Cleo" not in first.text and "is open" not in first.text
    assert "Caught up, not blind: Cleo\u00a05" in (await ann.tap("Catch up", on=first)).text

    unscored, overall = await go_to(sim, evening_of(14 + 25))  # nobody scored day 19
    assert "All 24 days together" in overall.text
    assert "**Dram S**" in unscored.text and "no scores" in unscored.text
    assert overall.text.index("Dram G") < overall.text.index("Dram B")
    assert await go_to(sim, evening_of(14 + 27)) == []
    assert "24 days · 24 glasses" in (await ann.command("history")).text
    late = [(row["score"], row["late_score"]) for row in await exported(host) if row["taster"] == "Cleo"]
    assert late == [("", "5"), ("", "5")]
    await cleo.command("privacy")
    await cleo.tap("Erase me…", "Erase me")
    assert "Caught up" not in (await ann.tap("Catch up", on=first)).text
    assert "late_score" not in (await exported(host))[0]


async def test_a_late_score_is_in_its_tasters_data_and_in_the_export_but_is_never_imported(cheap_sim):
    sim = cheap_sim
    host, ann, cleo = await calendar(sim, 2), sim.join("Ann"), sim.join("Cleo")
    await score(ann, [2])
    await open_pad(cleo)
    await cleo.tap("Note")
    await cleo.submit(**{"0:1": "Smoky"})
    await sim.skip(24 * 3600)
    await cleo.command("score", sample="1", score="4.5")
    await cleo.command("privacy")
    assert b"4.5" in b"".join((await cleo.tap("Get a copy")).files.values())
    rows = [(row["taster"], row["score"], row["note"], row["late_score"]) for row in await exported(host)]
    assert rows == [("Ann", "2", "", ""), ("Cleo", "", "Smoky", "4.5")]

    (file,) = (await host.command("export")).files.items()
    stranger = await other_server(sim)
    assert "were not blind, and are left out" in (await stranger.command("import", file=file)).text
    await stranger.tap("Import")
    assert "4.5" not in str(await exported(stranger))


async def test_a_cancelled_calendar_carries_on_when_it_is_brought_back(cheap_sim):
    sim = cheap_sim
    host, ann = await calendar(sim, 3), sim.join("Ann")
    await score(ann, [4])
    await manage(host, "Cancel…", "Cancel tasting")
    assert await go_to(sim, evening_of(2, month=1)) == []
    await manage(host, "Reopen scoring")
    (day,) = await go_to(sim, evening_of(2, month=1) + datetime.timedelta(minutes=1))
    assert "Day 2** is open" in day.text and "Still open: Day 1." in day.text


@pytest.mark.parametrize("change, hour", [({"days": "4"}, 0), ({"time": "1:00"}, 1)])
async def test_changing_the_calendar_does_not_put_off_the_reveal_that_is_about_due(cheap_sim, change, hour):
    sim = cheap_sim
    host, ann = await calendar(sim, 3), sim.join("Ann")
    day = sim.messages()[-1]
    await score(ann, [4])
    await sim.skip(20 * 3600)
    await manage(host, "Calendar")
    await host.submit(**change)
    await sim.skip((4 + hour) * 3600)
    assert "Ann\u00a04" in sim.see(sim.channel.id, day.id).text
    assert "This day is cancelled" in (await manage(host, "Cancel…", "Cancel day")).text


async def test_on_the_last_day_the_worker_gets_ready_for_all_days_and_all_who_ever_scored(cheap_sim):
    sim, readied = cheap_sim, []
    sim.bot.worker.warm = readied.append
    await calendar(sim, 3)
    for day, name in enumerate(("Ann", "Ben"), 1):
        await sim.join(name).command("score", sample=str(day), score="4")
        await sim.skip(24 * 3600)
    await sim.join("Cleo").command("score", sample="3", score="4")
    assert (readied[-1].tasters, readied[-1].items) == (3, 3)


async def test_days_that_a_wrong_date_opened_wait_for_the_right_one_unless_scored(cheap_sim):
    sim = cheap_sim
    host, ann = await calendar(sim, 8, days="4", first="30 Dec"), sim.join("Ann")
    early = sim.messages()[-1]
    assert "**Day 4** · glasses 7 and 8" in board(sim).text
    await ann.command("score", sample="1", score="4")
    await manage(host, "Calendar")
    await host.submit(first="5 Jan")
    assert [board(sim).text.count(state) for state in ("· open", "· to come")] == [1, 3]
    assert "not open yet" in (await ann.command("score", sample="3", score="4")).text
    await go_to(sim, evening_of(6, month=1))
    (day,) = await go_to(sim, evening_of(7, month=1))
    assert "Day 3** is open" in day.text and "put off" in sim.see(sim.channel.id, early.id).text


async def test_commands_ask_which_tasting_when_an_evening_runs_beside_a_calendar(sim):
    host, ann = await calendar(sim, 3), sim.join("Ann")
    day = sim.messages()[-1]
    second = await host.command("tasting start", title="Another", samples=3, format="calendar")
    assert "one calendar at a time" in second.text
    await start(sim, samples=2, host=host)
    asked = await ann.command("score", sample="1", score="4", note="peat")
    assert asked.buttons == ["Friday beers", "Advent · Day 1"] and "peat" in asked.text
    assert "Saved **3** for glass 2" in (await ann.command("score", sample="2", score="3")).text
    assert (await host.command("tasting manage")).buttons == ["Friday beers", "Advent"]
    await score(ann, [5])
    assert "## Friday beers" in (await reveal(host)).text
    # Said twice, or late, neither command falls through to the calendar.
    assert "Friday beers" in (await host.command("reveal")).text
    assert "which tasting" in (await ann.command("score", sample="1", score="2")).text
    assert "Yours" not in (await ann.tap("Score", on=day)).text


async def test_the_panel_makes_a_calendar_of_brought_drams_and_changes_it(sim):
    host, ann = await start(sim, samples=2, title="Swap"), sim.join("Ann")
    await manage(host, "Glasses", "Calendar")
    assert "month as a word" in (await host.submit(first="1/2", zone="UTC")).text
    await manage(host, "Glasses", "Calendar")
    await host.submit(days="3", first="tomorrow", zone="UTC", stay="2")
    await host.tap("Calendar")
    assert host.prefilled == {"days": "3", "first": "2 Jan 2026", "time": "18:00", "zone": "UTC", "stay": "2"}
    assert "to **3 Jan 2026**" in (await host.submit(days="2")).text
    await ann.command("tasting bring")
    await ann.submit(name="Dram A\nDram B")
    await manage(host, "Choose who pours")
    await host.submit(pourer=[host.actor])
    (day,) = await go_to(sim, evening_of(2, month=1) + datetime.timedelta(hours=1))
    await ann.tap("Score", "4", on=day)
    assert "is revealed by itself" in (await host.command("reveal")).text
    await go_to(sim, evening_of(3, month=1) + datetime.timedelta(hours=1))
    assert "is open" in sim.see(sim.channel.id, day.id).text
    await go_to(sim, evening_of(4, month=1) + datetime.timedelta(hours=1))
    assert "Brought by: Ann" in sim.see(sim.channel.id, day.id).text


def test_a_date_without_a_year_is_the_one_just_past_or_the_next():
    today = datetime.date(2026, 12, 3)
    typed = {
        "1st Dec": "2026-12-01",
        "Jan 5": "2027-01-05",
        "2027-02-01": "2027-02-01",
        "Friday": "2026-12-04",
    }
    assert {text: str(parse_date(text, today)) for text in typed} == typed
    for text in ("1/12", "31 Feb", "1 Dec 2062"):
        with pytest.raises(Refusal):
            parse_date(text, today)


def in_the_open(message):
    """All that a message says before any spoiler is tapped."""
    return str([part for part in message.handle.components if not part.get("spoiler")])


async def three_days(sim, scores):
    """Play a calendar to its end. `scores` has each taster's for the three days, or None."""
    host = await calendar(sim, 3)
    await name_samples(host, DRAMS[:3])
    phones = {name: sim.join(name) for name in scores}
    for day in range(3):
        for name, phone in phones.items():
            if scores[name][day]:
                await phone.command("score", sample=str(day + 1), score=str(scores[name][day]))
        await sim.skip(24 * 3600)
    return host


async def test_a_calendars_results_name_no_drink_until_they_are_tapped(sim):
    await three_days(sim, {"Ann": [2, 3, 4], "Ben": [2, 4, 5]})
    _, *posts = sim.messages()
    assert len(posts) == 4 and list(posts[-1].files) == ["ranking.png"]
    for post in posts:
        assert "Dram" in post.text and "Advent" in in_the_open(post) and "Catch up" in in_the_open(post)
        assert "Dram" not in in_the_open(post) and ".png" not in in_the_open(post)


async def test_leaving_someone_out_revises_the_days_in_place_with_one_notice(cheap_sim):
    sim = cheap_sim
    host = await three_days(sim, {"Ann": [2, 3, 4], "Joker": [5, 1, 1]})
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Joker")
    _, *days, old_overall, notice, overall = sim.messages()
    assert ["A taster was left out" in day.text and "Joker" not in day.text for day in days] == [True] * 3
    assert "Several days of **Advent** have been revised" in notice.text
    assert "no longer stands" in old_overall.text and "All 3 days together" in overall.text


async def test_a_day_that_nobody_scored_takes_over_neither_score_nor_the_reveal(cheap_sim):
    sim = cheap_sim
    host, ann = await calendar(sim, 3), sim.join("Ann")
    await sim.skip(24 * 3600)
    assert "Advent · Day 2" in (await manage(host)).text
    assert (await open_pad(ann)).buttons == ["Day 2 · glass 2", "Day 1 · glass 1"]
    assert "**4** for glass 2" in (await ann.tap("Day 2 · glass 2", "4")).text
    assert "Day 2** is revealed by itself" in (await host.command("reveal")).text


async def test_a_day_that_nobody_scored_is_named_at_the_end_and_takes_late_scores(sim):
    host = await three_days(sim, {"Ann": [None, 3, 4], "Ben": [None, 4, 5]})
    _, first, _, _, overall = sim.messages()
    assert "Glass 1 · **Dram A**" in first.text and "Dram" not in in_the_open(first)
    assert "**Dram A** · no scores" in overall.text and "Try the model again" not in first.buttons
    assert "Dram A" in (await sim.join("Cleo").tap("Catch up", "4", on=first)).text
    assert "Dram C" in (await host.command("history", search="Advent")).text
    await host.tap("Open")
    assert "Dram A" in (await host.pick("Day 1 · no winner")).text
    assert (await host.tap("Share", on=overall)).files
    assert "Dram A" not in (await host.command("leaderboard")).text

    (file,) = (await host.command("export")).files.items()
    stranger = await other_server(sim)
    await stranger.command("import", file=file)
    await stranger.tap("Import")
    assert {row["sample"] for row in await exported(stranger)} >= set(DRAMS[1:3])


async def test_a_days_only_scorer_can_be_left_out_and_counted_again(cheap_sim):
    sim = cheap_sim
    host = await three_days(sim, {"Ann": [None, 3, 4], "Joker": [5, 1, 1]})
    first = sim.messages()[1].id
    for choice, expected in [
        ("Leave out Joker", "no scores that count"),
        ("Count Joker again", "Joker\u00a05"),
    ]:
        await manage(host, "People", "Leave out")
        await host.pick(choice)
        assert expected in sim.see(sim.channel.id, first).text
    for name in ("Ann", "Joker"):
        await manage(host, "People", "Leave out")
        await host.pick(f"Leave out {name}")
    assert "None of them has a score that counts" in sim.messages()[-1].text


async def test_someone_who_missed_the_day_at_hand_can_be_left_out(cheap_sim):
    host = await three_days(cheap_sim, {"Ann": [2, 3, 4], "Joker": [5, None, None]})
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Joker")
    assert not any("Joker" in post.text for post in cheap_sim.messages())
