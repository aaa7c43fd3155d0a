import asyncio
import random
from contextlib import closing

import pytest

from blindpour.inference.scoresheet import Scoresheet
from blindpour.refusal import Refusal
from blindpour.storage.db import rows, schema, wiping
from blindpour.storage.db.database import connect
from blindpour.storage.hosting import bringing, pouring
from blindpour.storage.hosting.closing import reveal
from blindpour.storage.privacy import erasure, personal
from blindpour.storage.scoring import scores
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting import bringers, tastings
from blindpour.storage.tasting.tasters import Member

HOST, ANN, BEN = (Member(1, user, name) for user, name in enumerate(["Host", "Ann", "Ben"], 1))


@pytest.fixture
def path(tmp_path):
    schema.prepare(tmp_path / "club.db")
    return tmp_path / "club.db"


@pytest.fixture
def db(path):
    with closing(connect(path)) as db:
        db.execute("PRAGMA synchronous = OFF")
        yield db


def start(db, channel=1):
    return tastings.start(db, HOST, channel, "Beers", 10, Scoresheet.parse("1-5/1"), now=1)


def on_disk(path):
    return b"".join(file.read_bytes() for file in schema.files(path))


def test_wiping_finds_the_notes_that_secure_delete_misses(db, path):
    dice, members = random.Random(0), [Member(1, 100 + number, f"Member {number}") for number in range(10)]
    for channel in range(8):
        tasting = start(db, channel)
        for glass in range(1, 11):
            for member in members:
                note = f"by-{member.user_id} " + "x" * dice.randrange(60)
                scores.save(db, member, Turn(tasting.id, 0, glass), 3, note)
        reveal(db, HOST, tasting.id, one_by_one=False)
    for member in members[1:]:
        erasure.erase(db, member.user_id)
    assert wiping.wipe(db)
    assert [member for member in members if f"by-{member.user_id}".encode() in on_disk(path)] == members[:1]


def test_a_wipe_that_a_reader_blocks_is_done_next_time(db, path):
    scores.save(db, ANN, Turn(start(db).id, 0, 1), 3, "gooseberry")
    with closing(connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM servings").fetchall()
        erasure.erase(db, ANN.user_id)
        assert not wiping.wipe(db)
    assert wiping.wipe(db)
    assert b"gooseberry" not in on_disk(path)


def test_erasing_the_bagger_does_not_show_the_pourer_the_names(db):
    tasting = start(db)
    bringing.bring(db, ANN, tasting.id, {1: bringing.Line("Pils"), 2: bringing.Line("Stout")})
    pouring.appoint(db, HOST, tasting.id, pourer=BEN, bagger=ANN)
    erasure.erase(db, ANN.user_id)
    assert sorted(pouring.instructions(db, BEN, tasting.id).pours.values()) == ["bag A", "bag B"]
    brought = bringers.by_glass(db, tasting)
    assert [*brought[1].values(), *brought[2].values()] == ["Former member", "Former member"]
    with pytest.raises(Refusal):
        pouring.instructions(db, ANN, tasting.id)


def test_a_copy_does_not_tell_a_bringer_which_glass_is_theirs(db):
    tasting = start(db)
    bringing.bring(db, ANN, tasting.id, {1: bringing.Line("Pils")})
    pouring.appoint(db, HOST, tasting.id, pourer=BEN, bagger=None)
    scores.save(db, ANN, Turn(tasting.id, 0, 1), 3)
    (evening,) = personal.copy(db, ANN).tastings
    assert evening.bottles == [bringing.Line("Pils")]
    assert evening.entries == [personal.CopiedServing(glass=1, score=3)]


def test_an_erased_cohost_leaves_the_list_of_cohosts(db):
    tasting = start(db)
    tastings.set_cohosts(db, HOST, tasting.id, [ANN, BEN])
    scores.save(db, ANN, Turn(tasting.id, 0, 1), 3)
    reveal(db, HOST, tasting.id, one_by_one=False)
    erasure.erase(db, ANN.user_id)
    assert tastings.cohosts(db, tasting) == [BEN.user_id]


async def test_the_wipe_and_the_writes_share_one_connection_and_no_write_is_lost(database):
    await database.write(scores.save, ANN, Turn((await database.write(start)).id, 0, 1), 3, "gooseberry")
    await database.write(erasure.erase, ANN.user_id)
    assert await database.between_writes(id) == await database.write(id)
    writes = [database.write(rows.put_meta, str(number), "kept") for number in range(80)]
    await asyncio.gather(*writes[:40], database.between_writes(wiping.wipe), *writes[40:])
    assert b"gooseberry" not in on_disk(database.path)
    assert [await database.read(rows.get_meta, str(number)) for number in range(80)] == ["kept"] * 80
