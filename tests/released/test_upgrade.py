"""A database that the released bot wrote opens whole. `record.py` tells the club's story.

Everything is checked through screens, commands and exports, by names, order and figures.
"""

import csv
import io
import re
from collections import Counter

import pytest

from blindpour.bot.worker import WorkerError
from blindpour.storage.db.database import Database
from tests.evening import manage, reveal
from tests.released.replay import Club, leads_on, open_past, read_shown, write_database

SHOWN = read_shown()


@pytest.fixture
async def old_database(tmp_path):
    async with Database(write_database(tmp_path / "released.db")) as db:
        yield db


@pytest.fixture
async def club(old_database, sim):
    club = Club(sim, SHOWN)
    await club.start_bot(old_database)
    return club


async def out_of_order(job):
    raise WorkerError("Out of order.")


@pytest.fixture
def no_charts(shared_worker, monkeypatch):
    """Drawing would take most of the time."""
    monkeypatch.setattr(shared_worker, "draw", out_of_order)
    monkeypatch.setattr(shared_worker, "warm", lambda job: None)


@pytest.fixture
def no_fits(shared_worker, monkeypatch):
    monkeypatch.setattr(shared_worker, "fit", out_of_order)


def assert_in_order(text, patterns):
    assert re.search(".*".join(patterns), text, re.DOTALL), f"{patterns} not in:\n{text}"


def rounded_either_way(figure):
    """The released bot showed 4.625 as 4.62, and a half now goes up."""
    return f"({re.escape(figure)}|{re.escape(f'{float(figure) + 0.01:.2f}')})"


def assert_shows(text, result, figure):
    patterns = []
    for place in result["ranking"]:
        patterns += [place["name"], rounded_either_way(place[figure])]
    assert_in_order(text, patterns)
    for award, winner in result["awards"].items():
        assert re.search(f"{award}.*{winner}", text, re.IGNORECASE), text


async def assert_exports(club, recorded):
    """The released columns come first and hold what they held."""
    (file,) = (await club.phone("Mia").command("export")).files.values()
    heading, *rows = (row[: len(recorded[0])] for row in csv.reader(io.StringIO(file.decode("utf-8-sig"))))
    assert heading == recorded[0]
    assert scores(heading, rows) == scores(heading, recorded[1:])


def scores(heading, rows):
    """Anonymous tasters are numbered at random when revealed, so their numbers are left out."""
    found = Counter()
    for row in rows:
        cells = dict(zip(heading, row, strict=True))
        if cells["tasting"] == "Closed":
            cells["taster"] = cells["taster"].rstrip("0123456789")
        if cells["score"]:
            found[tuple(cells.values())] += 1
    return found


async def test_the_history_opens_whole(club, no_charts, no_fits):
    mia, ann = club.phone("Mia"), club.phone("Ann")
    await assert_exports(club, SHOWN["export"])
    for title, (*earlier, latest) in SHOWN["history"].items():
        opened = await open_past(mia, title)
        assert_shows(opened.text, latest, "figure")
        for number, revision in enumerate(earlier, 1):
            await open_past(mia, title)
            assert_shows((await mia.tap(f"Revision {number}")).text, revision, "figure")

    assert SHOWN["palate"] in (await ann.command("palate")).text, "her imported name is still hers"
    merged = await mia.command("history", search="westmale")
    assert "April" in merged.text and "May" in merged.text
    assert "club.csv" in (await mia.command("import")).text and "june.csv" not in mia.screen.text
    assert "Nothing is stored" in (await club.phone("Zelda").command("privacy")).text

    leaderboard = (await mia.command("leaderboard", category="beer")).text
    assert_in_order(leaderboard, ["Orval", "Westmalle Tripel", "Carling"])
    assert "Westmale" not in leaderboard and "Gueuze" not in leaderboard


async def test_a_stored_result_is_drawn_again(club, no_fits):
    charts = (await open_past(club.phone("Ann"), "Spring")).files
    assert charts and all(chart.startswith(b"\x89PNG") for chart in charts.values())


async def test_unfinished_tastings_carry_on_to_the_same_result(club, no_charts):
    sim = club.sim
    ben = await club.press(SHOWN["pad"])
    if "4.5" not in ben.screen.text:
        await ben.tap("Score", "4.5")
    cohost = await manage(club.phone("Cleo", "open"))
    assert "Close scoring" in cohost.buttons and "Oolong" not in cohost.text

    for name, pairs in SHOWN["lists"].items():
        phone = club.phone(name, "bring")
        await phone.command("tasting board")
        secret = await phone.tap("Pouring list")
        assert_in_order(secret.text, [part for pair in pairs for part in pair])

    assert "closed" in (await club.phone("Ann", "closed").command("score", sample="1", score="5")).text
    await manage(club.phone("Host", "cancelled"), "Reopen scoring")
    posted = len(sim.messages(club.channels["showing"]))
    await manage(club.phone("Host", "showing"), "Next place")
    (next_place,) = sim.messages(club.channels["showing"])[posted:]
    assert "Perry" in next_place.text and "Cider" not in next_place.text
    await manage(club.phone("Host", "showing"), "Show the rest")
    for channel in ("closed", "cancelled", "reopened", "bring"):
        await reveal(club.phone("Host", channel))
    assert "Oolong" not in (await club.phone("Mia").command("history")).text
    await sim.env.advance_time(600)

    for channel, ending in SHOWN["endings"].items():
        result = sim.messages(club.channels[channel])[-1]
        means = await club.phone("Host", channel).tap("Figures", on=result)
        assert_shows(means.text + result.text, ending, "mean")

    # The half-staged sheet comes in, and only once.
    assert "1 tasting · 8 scores" in (await club.press(SHOWN["upload"]["button"])).screen.text
    await assert_exports(club, SHOWN["last_export"])


async def test_every_old_button_works_or_leads_to_a_screen_that_does(club, no_charts, no_fits):
    unknown = await club.press(SHOWN["pad"] | {"id": "unknown"})
    out_of_date = unknown.screen.text.splitlines()[0]
    for button in SHOWN["buttons"]:
        phone = await club.press(button)
        assert leads_on(phone) or not button["led_on"], (button, phone.screen.text)
        if out_of_date in phone.screen.text:
            assert phone.screen.buttons, (button, phone.screen.text)
            assert out_of_date not in (await phone.tap(phone.screen.buttons[0])).text, button
