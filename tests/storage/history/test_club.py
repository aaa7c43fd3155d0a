import asyncio

import pytest

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import OneScore
from blindpour.storage.history import archive, records, short_writes
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.browse import drinks
from blindpour.storage.history.imports import additions, staging, uploads
from blindpour.storage.history.manage import merges, removal
from blindpour.storage.sheets import SheetSample, SheetScore, SheetTasting
from blindpour.storage.sheets.numbering import named_drinks
from blindpour.storage.tasting.tasters import Member

MANAGER = Member(1, 10, "Mia", is_manager=True)
EVERYONE = Audience(1, frozenset())


def flight(*names, tasters=("Ann",), category=None):
    samples = [SheetSample(glass, name) for glass, name in enumerate(names, 1)]
    scores = [SheetScore(taster, sample.glass, 3.0) for taster in tasters for sample in samples]
    return SheetTasting(
        name=names[0], scoresheet=OneScore(Scale(1, 5, 1)), category=category, samples=samples, scores=scores
    )


async def stage(database, *tastings):
    upload = await database.write(uploads.begin, MANAGER, "club.csv", "link", uploads.ImportChoices(), 0)
    found = additions.sort_out({}, list(tastings))
    await short_writes.run(database, lambda db: staging.stage(db, 1, upload, found))
    return upload


async def bring_in(database, *tastings):
    await database.write(uploads.finish, MANAGER, await stage(database, *tastings))


@pytest.mark.parametrize(
    ("flights", "expected"),
    [
        ([["1", "2"], ["352", "718"]], []),
        ([["Wine #1", "Wine #2"], ["Sample 1", "No. 2"]], []),
        ([["1664", "2", "Rochefort 8", "Bock 3"]], ["1664", "Rochefort 8", "Bock 3"]),
        ([["Beer 1", "Beer 2"], ["Beer 2", "Beer 3"]], ["Beer 1", "Beer 2", "Beer 2", "Beer 3"]),
    ],
)
def test_which_names_are_drinks(flights, expected):
    named = named_drinks([flight(*names) for names in flights])
    assert [name for glasses in named for name in glasses.values()] == expected


async def test_near_matches_are_slips_and_other_orders_within_a_category(database):
    beers = [
        "Guinness",
        "Guiness",
        "Tripel Karmeliet",
        "Karmeliet, Tripel",
        "Rochefort 8",
        "Rochefort 6",
        "Merlot",
    ]
    await bring_in(
        database,
        flight(*beers, "Odin-Trunk", "Drehna Odin Trunk", "Pils", "Jever Pils"),
        flight("Merlott", category="wine"),
    )
    pairs = (await database.read_list(merges.NearMatches, EVERYONE)).pairs()
    assert {(newer.name, older.name) for newer, older in pairs} == {
        *(
            ("Drehna Odin Trunk", "Odin-Trunk"),
            ("Guiness", "Guinness"),
            ("Karmeliet, Tripel", "Tripel Karmeliet"),
        )
    }


async def test_chained_merges_never_loop_and_come_apart_one_by_one(database):
    async def names():
        return [
            drink.name for _, drink in sorted((await database.read_list(drinks.by_item, EVERYONE)).items())
        ]

    await bring_in(database, flight("A", "B", "C"))
    for item, into in ((1, 2), (2, 3), (3, 1)):
        await database.write(merges.merge, MANAGER, EVERYONE, item, into)
    assert await names() == ["C", "C", "C"]
    await database.write(merges.separate, MANAGER, EVERYONE, 2)
    assert await names() == ["B", "B", "C"]


async def test_an_interrupted_import_is_invisible_and_is_swept_away(database):
    await stage(database, flight("Orval"))
    assert (
        await database.read_list(records.read_all, EVERYONE) == []
        and await database.read_list(drinks.by_item, EVERYONE) == {}
    )
    await short_writes.run(database, lambda db: removal.sweep(db, 1))
    for table in ("tastings", "flights", "tasters", "items", "servings"):
        assert (
            await database.read(lambda db, table=table: db.execute(f"SELECT * FROM {table}").fetchall()) == []
        )


async def test_other_writes_get_in_during_a_large_import(database):
    large = flight(*(f"Ale {n}" for n in range(100)), tasters=[f"T{n}" for n in range(400)])
    importing, counts = asyncio.create_task(bring_in(database, large)), set()
    while not importing.done():
        counts.add(await database.write(lambda db: db.execute("SELECT count(*) FROM servings").fetchone()[0]))
    assert counts - {0, 40_000} and len(await database.read_list(archive.revealed_flights, EVERYONE)) == 1


async def test_deleting_a_server_leaves_nothing_of_its_club(database):
    await bring_in(database, flight("A", "B"))
    await database.write(merges.keep_apart, MANAGER, EVERYONE, 1, 2)
    await database.write(lambda db: db.execute("DELETE FROM servers").rowcount)
    left = await database.read(lambda db: [line for line in db.iterdump() if line.startswith("INSERT")])
    assert all("sqlite_sequence" in line for line in left)
