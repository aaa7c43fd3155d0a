"""A database that the second release wrote opens whole. `record_flights.py` tells the club's story."""

import re
import sqlite3
from contextlib import closing

import pytest

from blindpour.bot.demo.simulator import simulate
from blindpour.storage.db import schema
from blindpour.storage.db.database import Database
from blindpour.storage.names import name_key
from tests.bot.history.club import exported
from tests.evening import board, manage, pick_bottles, results, reveal, score, start, winners
from tests.released import replay
from tests.released.replay import Club, findings, open_past
from tests.walk.walk import BrokenWorker

SHOWN = replay.read_shown(replay.FLIGHTS_SHOWN)
COLUMNS, *EXPORT = SHOWN["export"]


@pytest.fixture
def shared_worker():
    return BrokenWorker()


@pytest.fixture
async def club(sim, tmp_path):
    async with Database(replay.write_database(tmp_path / "released.db", replay.FLIGHTS_DUMP)) as db:
        club = Club(sim, SHOWN)
        await club.start_bot(db)
        yield club


async def assert_as_recorded(club, but=()):
    mia = club.phone("Mia")
    columns = COLUMNS.split(",")
    kept = [column for column in columns if column not in but]
    before = [[dict(zip(columns, row, strict=True))[column] for column in kept] for row in EXPORT]
    assert [[row[column] for column in kept] for row in await exported(mia)] == before
    for title, recorded in SHOWN["findings"].items():
        opened = await open_past(mia, title)
        assert recorded and findings(opened) == recorded and "Revision" not in opened.text


async def test_revealed_results_stay_as_they_were_even_wrong_ones_and_an_unrelated_repair_keeps_them(club):
    await assert_as_recorded(club)
    for title in SHOWN["findings"]:
        host = club.phone("Host", title)
        await manage(host, "Glasses", "Details")
        assert "revision" not in (await host.submit(origin="all: Here")).text
        await manage(host, "Options", "Title, category")
        await host.submit(category="beer")
    await assert_as_recorded(club, but=("origin", "category"))


async def test_a_dinners_board_results_notice_and_overall_ranking_stay_known(club):
    host = club.phone("Host", "Dinner")
    posted = [message.id for message in club.sim.messages(host.channel)]
    notice = club.sim.env.backend.get_message(host.channel.id, posted[1])
    notice.flags, notice.components = 0, []  # as it was sent: plain text
    await manage(host, "Options", "Title, category")
    await host.submit(title="Gala")
    messages = club.sim.messages(host.channel)
    assert [message.id for message in messages] == posted and len(posted) == 5
    assert all("Gala" in message.text for message in messages)


async def test_a_lost_bringer_can_be_credited_after_the_upgrade(club):
    host = club.phone("Host", "Lost")
    await pick_bottles(host, "Altbier · Ann")
    assert "Altbier: Ann" in results(club.sim, host.channel)[-1].text


async def test_dealt_namesakes_are_asked_about_and_rank_as_two(club):
    host = club.phone("Host", "Dealt")
    await host.command("tasting board")
    assert (await host.tap("Pouring list")).text == SHOWN["dealt"]
    assert "credited to nobody: 2 brought bottles" in (await host.command("reveal")).text
    result = await reveal(host)
    assert result.text.count("· **IPA** ·") == 2
    picks, dealt = iter(["IPA · Ben", "IPA · Ann"]), re.findall(r"· (\w+)", SHOWN["dealt"])
    up_to_the_last = dealt[: len(dealt) - dealt[::-1].index("IPA")]
    await pick_bottles(host, *[next(picks) if name == "IPA" else None for name in up_to_the_last])
    credits = results(club.sim, host.channel)[-1].text
    assert f"IPA (glass {dealt.index('IPA') + 1}): Ben" in credits and "Stout: Cleo" in credits


async def test_gathering_goes_on(club):
    host, cleo = club.phone("Host", "Gathering"), club.phone("Cleo", "Gathering")
    await cleo.command("tasting bring")
    assert "Glass" not in (await cleo.submit(name="Tripel")).text
    await manage(host, "Choose who pours")
    await host.submit(pourer=[host.actor])
    await host.command("tasting board")
    poured = re.findall(r"· (\w+)", (await host.tap("Pouring list")).text)
    assert sorted(poured) == ["Pils", "Pils", "Sour", "Tripel"]
    await score(cleo, [5 if name == "Pils" else 2 for name in poured])
    assert winners(await reveal(host)) == ["Pils"]


async def test_a_running_competition_parts_two_entries_of_one_name_and_keeps_its_ballot(club):
    host = club.phone("Host", "Heats")
    assert "`#2`\u00a03" in (await manage(host, "People", "Paper", "Read back")).text
    assert "Read back" not in (await manage(club.phone("Mia", "Heats"), "People", "Paper")).buttons
    result = await reveal(host)
    assert "Left out: 3 scores" in result.text and "IPA (glass 1): Ann" in result.text
    assert "IPA (glass 2): Ben" in result.text and "Stout: Sam" in result.text


async def test_an_entrant_who_was_picked_by_mistake_has_no_part_any_more(club):
    await reveal_with_a_score(club.phone("Host", "Mistake"))
    assert "Brought the winner: Ann" in results(club.sim, club.channels["Mistake"])[-1].text
    assert "1 tasting" in (await club.phone("Olga").command("privacy")).text  # the one on paper


async def reveal_with_a_score(host):
    await host.command("score", sample="1", score="4")
    await reveal(host)


def as_apple_made_it(path):
    """Upgrade to schema 2 as macOS did, where renaming a table leaves the keys that point to it alone."""
    with closing(sqlite3.connect(path)) as db:
        db.create_function("name_key", 1, name_key)
        second = schema.MIGRATIONS[1].read_text("utf-8")
        db.executescript(f"PRAGMA legacy_alter_table = ON; {second}; PRAGMA user_version = 2")
        assert "tastings" in [row[2] for row in db.execute("PRAGMA foreign_key_list(samples)")]


@pytest.mark.parametrize("has_the_fault", [True, False])
async def test_flights_work_under_apples_sqlite(tmp_path, monkeypatch, has_the_fault):
    path, connect = tmp_path / "club.db", sqlite3.connect
    if has_the_fault:
        as_apple_made_it(replay.write_database(path))

    def connect_like_apple(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA legacy_alter_table = ON")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_like_apple)
    async with Database(path) as db, simulate(db, BrokenWorker()) as sim:
        host = await start(sim, 4, format="flights")
        await manage(host, "Open Flight 2")
        await host.command("score", sample="4", score="5")
        await host.command("score", sample="1", score="2")
        await reveal(host)
        assert "Glass 4" in (await reveal(host)).text and "Flight 2" in board(sim).text
    monkeypatch.undo()
    schema.prepare(usual := tmp_path / "usual.db")
    assert foreign_keys(path) == foreign_keys(usual)


def foreign_keys(path):
    with closing(sqlite3.connect(path)) as db:
        query = """SELECT name, "from", "table" FROM sqlite_schema, pragma_foreign_key_list(name)
                   WHERE type = 'table' ORDER BY 1, 2"""
        return db.execute(query).fetchall()
