"""A bottle's photo: as secret as its name, shown with it, and gone when it should be."""

import io
import random
import sqlite3
import struct
import zipfile
from contextlib import closing

import pillow_heif
import pytest
from PIL import ExifTags, Image

from blindpour.bot import routes
from blindpour.bot.cli.restore import restore
from blindpour.bot.demo.simulator import simulate
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import backups, photo_file
from blindpour.storage.db.database import Database
from blindpour.storage.photos.shrinking import shrink
from tests.bot.history.club import bring_in, other_server
from tests.bot.history.imports.test_link_names import link
from tests.bot.history.test_secrets import forge
from tests.bot.hosting.test_bring import appoint, bring, read_list
from tests.evening import NAMES, manage, name_samples, pick_bottles, play, results, reveal, score, start
from tests.photos import add_photo, colours_in, photo
from tests.walk.walk import BrokenWorker


@pytest.fixture
def shared_worker():
    return BrokenWorker()


def as_a_phone_sends(kind, size=(2000, 1500)):
    """Noise, which shrinks worst, lying on its side with a red top left corner, and with a location."""
    pillow_heif.register_heif_opener()
    picture = Image.frombytes("RGB", size, random.Random(1).randbytes(size[0] * size[1] * 3))
    picture.paste("red", (0, 0, size[0] // 4, size[1] // 4))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "SecretPhone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    picture.save(file := io.BytesIO(), kind, exif=exif.tobytes(), comment=b"SecretComment")
    return file.getvalue()


@pytest.mark.parametrize("kind, size", [("JPEG", (2000, 1500)), ("HEIF", (320, 240)), ("PNG", (800, 600))])
def test_a_photo_comes_out_upright_small_and_without_its_metadata(kind, size):
    jpeg = shrink(as_a_phone_sends(kind, size))
    picture = Image.open(io.BytesIO(jpeg))
    assert len(jpeg) <= 100_000 and b"Secret" not in jpeg and not picture.getexif()
    red, green, _ = picture.getpixel((picture.width - 10, 10))
    assert picture.height > picture.width and red > 200 > 60 > green


def test_a_photo_whose_metadata_is_faulty_is_still_turned_upright():
    on_its_side = struct.pack("<HHII", ExifTags.Base.Orientation, 3, 1, 6)
    text_for_a_number = struct.pack("<HHI4s", ExifTags.Base.XResolution, 2, 4, b"abc")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + on_its_side + text_for_a_number + bytes(4)
    Image.new("RGB", (400, 300)).save(file := io.BytesIO(), "JPEG", exif=exif)
    assert Image.open(io.BytesIO(shrink(file.getvalue()))).size == (300, 400)


def test_what_is_no_photo_or_has_too_many_pixels_is_refused():
    Image.new("1", (8000, 8000)).save(huge := io.BytesIO(), "PNG")
    faults = {
        b"": "not a whole",
        as_a_phone_sends("JPEG")[:9000]: "not a whole",
        huge.getvalue(): "megapixels",
    }
    for data, reason in faults.items():
        with pytest.raises(Refusal, match=reason):
            shrink(data)


async def picture(host, glass, colour):
    await manage(host, "Glasses", "Photos")
    await host.pick(next(label for label in host.screen.options if f"Glass {glass} " in label))
    return await add_photo(host, colour)


async def on_drinks_page(phone, name):
    await phone.command("history", search=name)
    return colours_in(await phone.pick(name))


def stored_photos(db):
    with closing(sqlite3.connect(f"{db.path}{photo_file.SUFFIX}")) as file:
        return file.execute("SELECT count(*) FROM photo_bytes").fetchone()[0]


async def test_a_bringers_photo_is_secret_until_its_place_is_shown_and_goes_with_its_bringer(sim):
    host, ann, ben = await start(sim), sim.join("Ann"), sim.join("Ben")
    for phone, name, colour in ((ann, "Pils", "red"), (ben, "Sour", "blue")):
        await bring(phone, [name])
        assert colours_in(await add_photo(phone, colour)) == [colour]
    await appoint(host, pourer=ben)
    assert "Glass" not in str((await ann.tap("Add a photo", on=await bring(ann, ["Pils"]))).components)
    assert "Name it first" in (await manage(host, "Glasses", "Photos")).text
    assert "not yours" in await forge(host, routes.REMOVE_PHOTO, 1)
    await score(ann, [5 if name == "Pils" else 2 for name in (await read_list(ben)).values()])

    await manage(host, "Reveal one by one")
    assert [colours_in(message) for message in sim.messages()[1:]] == [["blue"]]
    await manage(host, "Show the rest")
    assert colours_in(results(sim)[-1]) == ["red"]
    assert await on_drinks_page(ben, "Sour") == ["blue"]

    await ann.command("privacy")
    (archive,) = (await ann.tap("Get a copy", "My photos")).files.values()
    assert zipfile.ZipFile(io.BytesIO(archive)).namelist() == ["photo-1.jpg"]
    await ann.command("privacy")
    await ann.tap("Erase me…", "Erase me")
    assert await on_drinks_page(ben, "Pils") == [] and stored_photos(sim.bot.db) == 1
    await sim.skip(0)
    assert [colour for message in sim.messages() for colour in colours_in(message)] == ["blue"]


async def test_a_photo_after_the_reveal_is_drawn_in_place_follows_a_swap_and_can_be_removed(sim):
    host, _ = await play(sim)
    (before,) = results(sim)
    await picture(host, 3, "red")
    await add_photo(host, "green")
    (after,) = results(sim)
    assert (after.id, after.text) == (before.id, before.text) and colours_in(after) == ["green"]
    await picture(host, 1, "blue")
    await manage(host, "Glasses", "Swap names")
    await host.pick("Glass 1")
    await host.pick("Glass 3")
    assert colours_in(results(sim)[-1]) == ["blue"]
    manager = sim.join("Mia", manager=True)
    await manage(manager, "Glasses", "Photos")
    await manager.pick(f"📷 Glass 3 · {NAMES[0]}")
    await manager.tap("Remove it")
    assert colours_in(results(sim)[-1]) == [] and stored_photos(sim.bot.db) == 1


async def test_a_photo_follows_its_name_through_the_hosts_form_and_never_shows_another_drink(sim):
    async def winners_photo(*names):
        receipt = await name_samples(host, names)
        return colours_in(results(sim)[-1]), "A photo has gone" in receipt.text

    host, _ = await play(sim, names=["Pils", "Amber", "Stout"])
    await picture(host, 1, "blue")
    await picture(host, 3, "red")
    assert await winners_photo("Stout", "Amber", "Pils") == (["blue"], False)
    assert await winners_photo("Stout", "Pils", "Amber") == ([], False)
    assert await winners_photo("Pils", "Amber", "Stout") == (["red"], False)
    assert await winners_photo("Pils", "Amber", "Stuot") == (["red"], False)
    assert await winners_photo("Pils", "Amber", "Imperial Stuot") == (["red"], False)
    assert await winners_photo("Pils", "Amber", "Cider") == ([], True)


async def test_a_bringers_photo_goes_if_they_bring_another_drink_but_not_if_the_host_renames_it(sim):
    host, ann = await start(sim, samples=1), sim.join("Ann")
    await bring(ann, ["Pils"])
    await add_photo(ann, "red")
    assert "A photo has gone" in (await bring(ann, ["Sour"])).text
    assert colours_in(await add_photo(ann, "blue")) == ["blue"]  # only a bottle without one opens the form
    await pick_bottles(host, "Sour")
    await score(ann, [4])
    await reveal(host)
    await name_samples(host, ["Gueuze"])
    assert await on_drinks_page(ann, "Gueuze") == ["blue"]


async def test_a_page_or_form_from_before_a_renaming_changes_no_other_drinks_photo(sim):
    host, _ = await play(sim, names=["Pils", "Amber", "Stout"])
    await picture(host, 1, "blue")
    stouts_page = await picture(host, 3, "red")
    await host.tap("Replace it")
    stouts_form = host.form
    await name_samples(host, ["Stout", "Amber", "Pils"])
    assert "has changed" in (await host.tap("Remove it", on=stouts_page)).text
    host.form = stouts_form
    assert "has changed" in (await host.submit(photo=[("IMG_2.jpg", photo("green"))])).text
    assert [await on_drinks_page(host, name) for name in ("Pils", "Stout")] == [["blue"], ["red"]]


@pytest.mark.parametrize(
    ("is_the_host", "names", "expected"),
    [
        (False, ["Stout", "Pils"], [[], ["red"]]),
        (False, ["Cider", "Stout"], [["red"], []]),
        (True, ["Stout", "Pils"], [[], ["red"]]),
        (True, ["Cider", "Stout"], [[], []]),
    ],
)
async def test_an_entrants_photo_outlasts_its_name_only_if_someone_else_drops_that(
    sim, is_the_host, names, expected
):
    host, phones = await play(sim, {"Ann": [4, 2]}, ["Pils", "Stout"])
    entrant = host if is_the_host else phones["Ann"]
    await manage(host, "People", "Entrants")
    await host.pick("Glass 1 · Pils")
    await host.pick_from(host.screen.menus[0], [entrant.actor])
    await entrant.tap("My feedback", on=results(sim)[-1])
    if is_the_host:
        await host.tap("Add a photo")
        await host.pick("Glass 1 · Pils")
    await add_photo(entrant, "red")
    await name_samples(host, names)
    assert [await on_drinks_page(host, name) for name in names] == expected


@pytest.mark.parametrize(("typed", "expected"), [("Pils", ["red"]), ("Cider", [])])
async def test_a_photo_stays_when_its_drink_turns_out_to_be_a_brought_bottle(sim, typed, expected):
    host, ann = await start(sim, samples=2), sim.join("Ann")
    await bring(ann, ["Pils"])
    await name_samples(host, [typed, "Stout"])
    await picture(host, 1, "red")
    await score(ann, [4, 2])
    await pick_bottles(host, "Pils")
    result = await reveal(host)
    assert "Brought the winner: Ann" in result.text and colours_in(result) == expected


async def test_a_manager_removes_a_photo_from_the_history_where_a_tasting_has_no_board(sim):
    host = await start(sim, samples=2)
    await bring(sim.join("Ann"), ["Pils", "Sour"])
    await pick_bottles(host, "Pils", "Sour")
    await score(host, [4, 2])
    await reveal(host)
    (export,) = (await sim.join("Mia", manager=True).command("export")).files.values()
    manager = await other_server(sim)
    ann = sim.join("Ann", channel=manager.channel)
    await bring_in(manager, export)
    await link(manager, "Ann", ann)

    await ann.command("history")
    await ann.tap("Open", "My feedback", "Add a photo")
    await ann.pick("Glass 2 · Sour")
    await add_photo(ann, "red")
    await manager.command("history")
    await manager.tap("Open", "Photos")
    await manager.pick("📷 Glass 2 · Sour")
    await manager.tap("Remove it")
    assert await on_drinks_page(ann, "Sour") == []
    await manager.command("history")
    assert "Photos" not in (await manager.tap("Open")).buttons


async def test_the_limits_are_refused_with_their_reason_before_any_decoding(sim, monkeypatch):
    host = await start(sim)
    await name_samples(host)
    await picture(host, 1, "red")
    await host.tap("Replace it")
    assert "not a whole photo" in (await host.submit(photo=[("notes.txt", b"hello")])).text
    monkeypatch.setattr(limits, "PHOTOS", 1)
    assert "Photo saved" in (await picture(host, 1, "blue")).text
    await host.pick(f"Glass 2 · {NAMES[1]}")
    assert "1 photos at most" in (await host.tap("Add a photo")).text
    monkeypatch.setattr(limits, "PHOTO_MEGABYTES", 0)
    assert "over 0 MB" in (await picture(host, 1, "blue")).text


async def test_a_backup_is_one_file_that_holds_the_photos(tmp_path, monkeypatch):
    path = tmp_path / "club.db"
    async with Database(path) as db, simulate(db, BrokenWorker()) as sim:
        host = await start(sim)
        await name_samples(host)
        await picture(host, 3, "red")
        await db.between_writes(lambda file: backups.copy(file, tmp_path / "copy.db"))
        await host.tap("Remove it")
        assert stored_photos(db) == 0
    monkeypatch.setenv("BLINDPOUR_DB", str(path))
    restore.callback(tmp_path / "copy.db")
    async with Database(path) as db, simulate(db, BrokenWorker()) as sim:
        manager = sim.join("Mia", manager=True)
        await manager.command("score", sample="3", score="5")
        assert colours_in(await reveal(manager)) == ["red"]
        assert not await db.read(lambda file: file.execute("PRAGMA table_info(photo_bytes)").fetchall())
