"""The history says the same on every screen, in an export and after an import."""

import datetime

from blindpour.storage.privacy import erasure
from blindpour.storage.reveal import reveals
from tests.bot.history.club import (
    HEADER,
    MARCH,
    bring_in,
    exported,
    night,
    other_server,
    places,
    upload,
)
from tests.bot.scoring.test_guessing import LINEUP, match, turn_on
from tests.evening import NAMES, board, manage, name_samples, pick_bottles, play, reveal, score, seat, start


async def export_file(phone):
    return (await phone.command("export")).files["tastings.csv"]


async def open_latest(phone):
    await phone.command("history")
    return await phone.tap("Open")


async def test_new_years_eve_has_one_date_everywhere(sim, manager, no_model):
    year = sim.env.now().year
    evening = datetime.datetime(year + 1, 1, 1, 2, tzinfo=datetime.UTC)  # 6 pm in Los Angeles
    await sim.restart(downtime=(evening - sim.env.now()).total_seconds())
    _, phones = await play(sim)
    in_utc = await export_file(manager)
    assert "Dates are in UTC" in (await phones["Ann"].command("history")).text
    await manager.command("history")
    await manager.tap("Set time zone")
    await manager.submit(zone="los angeles")

    day = f"31 Dec {year}"
    listing = (await manager.command("history")).text
    assert day in listing and "UTC" not in listing and day in (await manager.tap("Open")).text
    assert day in (await manager.suggestions("history", "search", "Friday"))[0]
    assert "no such tasting" in (await manager.command("leaderboard", year=year + 1)).text
    assert {row["date"] for row in await exported(manager)} == {f"{year}-12-31"}
    assert "nothing to import" in (await upload(manager, in_utc)).text

    stranger = await other_server(sim)
    await stranger.command("settings", time_zone="Pacific/Kiritimati")  # 14 hours ahead
    await bring_in(stranger, await export_file(manager))
    assert day in (await stranger.command("history")).text


async def test_an_export_is_known_while_its_tasting_is_reopened_and_after(sim, manager, no_model):
    host, phones = await play(sim)
    before = await export_file(manager)
    await manage(host, "Reopen scoring")
    await phones["Ann"].command("score", sample="1", score="5")
    assert "nothing to import" in (await upload(manager, before)).text
    unrevealed = before.replace(b"Ann,Zwickel Pils,2,", b"Ann,Zwickel Pils,5,")
    assert "Import" in (await upload(manager, unrevealed)).buttons
    await host.command("reveal")
    assert "nothing to import" in (await upload(manager, before)).text
    assert "nothing to import" in (await upload(manager, unrevealed)).text


async def test_a_near_copy_is_warned_of_whatever_its_title(manager):
    await bring_in(manager, HEADER + MARCH.replace("March,2024-03-01,Dev,Jever,2,,,\n", ""))
    renamed = MARCH.replace("March,2024-03-01", "Spring,")
    with_latecomer = renamed + night("Spring", "", {"Orval": 4, "Jever": 1, "Kölsch": 2}, {"Eve": 0})
    for copy in (renamed, with_latecomer):
        assert "Spring is much like March (1 Mar 2024)" in (await upload(manager, HEADER + copy)).text
    rematch = night("Rematch", "2024-09-01", {"Orval": 4, "Jever": 2, "Kölsch": 3.5})
    assert "⚠️" not in (await upload(manager, HEADER + rematch)).text


async def test_a_glass_that_nobody_tasted_comes_back_with_its_points_on_offer(sim, manager, no_model):
    host, ann = await start(sim), sim.join("Ann")
    await name_samples(host)
    await turn_on(host, LINEUP)
    await match(ann, NAMES[:2])
    await score(ann, [2, 3])
    assert "Ann, 20 of 30 points" in (await reveal(host)).text
    sheet, stranger = await export_file(manager), await other_server(sim)
    await bring_in(stranger, sheet)
    assert "Ann, 20 of 30 points" in (await open_latest(stranger)).text
    assert await export_file(stranger) == sheet
    nameless = sheet.replace(b",Ann,Amber", b",,Amber")
    assert "Row 3: the cell under “taster” is empty" in (await upload(stranger, nameless)).text


async def test_an_imported_tasting_can_be_put_right(sim, manager, no_model):
    await bring_in(manager, HEADER + night("Sheet1", "", {"1": 4.5, "2": 2, "3": 3}))
    assert "Correct" not in (await open_latest(sim.join("Ann"))).buttons
    await open_latest(manager)
    await manager.tap("Correct", "Title, date")
    assert "year-month-day" in (await manager.submit(title="March", date="3/1/2024")).text
    await open_latest(manager)
    await manager.tap("Correct", "Title, date")
    assert "1 Mar 2024" in (await manager.submit(title="March", date="2024-03-01")).text
    for glass in (1, 3):
        await manager.pick(f"{glass}. {glass}")
        assert f"Glass {glass} is Orval" in (await manager.submit(name="Orval")).text
    await manager.pick("2. 2")
    await manager.submit(name="2")

    assert len(places(await manager.tap("Back"))) == 2
    assert places(await manager.command("leaderboard", year=2024)) == ["Orval", "2"]
    assert await manager.suggestions("history", "search", "2") == []
    assert {(row["tasting"], row["date"], row["sample"]) for row in await exported(manager)} == {
        *(("March", "2024-03-01", "Orval"), ("March", "2024-03-01", "2"))
    }


def award(seen, title):
    return next(line for line in seen.text.splitlines() if title in line)


async def test_an_export_carries_the_basis_bringers_numeric_names_and_every_note(sim, manager, no_model):
    host = await start(sim)
    await manage(host, "Options", "Plain mean")
    driver, ann = sim.join("Driver"), sim.join("Ann")
    for phone, bottle in ((driver, "8"), (ann, "8")):
        await phone.command("tasting bring")
        await phone.submit(name=bottle)
    await name_samples(host, ["", "", "Glass 3"])
    await pick_bottles(host, "8 · Driver", "8 · Ann")
    await manage(host, "People", "Entrants")
    await host.pick("Glass 1 · 8")
    await host.pick_from(host.screen.menus[0], [driver.actor, ann.actor])
    await seat(sim, {"Ben": [5, 2, None], "Cleo": [4, 3, None]})
    await ann.tap("Score", on=board(sim))
    await ann.tap("Note")
    await ann.submit(**{next(iter(ann.prefilled)): "corked, I think"})
    await score(ann, [None, 1, None])
    live = await reveal(host)

    stranger = await other_server(sim)
    await bring_in(stranger, await export_file(manager))
    rows = await exported(manager)
    assert rows == await exported(stranger)
    assert [rows[-2][column] for column in ("taster", "score", "note", "basis", "brought_by")] == [
        *("Ann", "", "corked, I think", "mean", "Ann\nDriver")
    ]
    for phone in (manager, stranger):
        result = await open_latest(phone)
        assert "Ranked by plain mean" in result.text and places(result) == places(live)
        assert "**8 (glass 1)**" in result.text and "**8 (glass 2)**" in result.text
        assert all(name in award(result, "Brought the winner") for name in ("Ann", "Driver"))
        assert "corked, I think · *Ann, no score*" in (await phone.tap("Notes")).text
        assert "8 · drink" in await phone.suggestions("history", "search", "8")
        assert "corked" in (await phone.command("history", search="8 · drink")).text
    assert "nothing to import" in (await upload(stranger, await export_file(manager))).text


async def test_an_import_has_the_same_figures_and_an_anonymous_note_without_a_score(sim, manager):
    host, driver = await start(sim), sim.join("Driver")
    await manage(host, "Options", "Anonymous")
    await seat(sim)
    await driver.tap("Score", on=board(sim))
    await driver.tap("Note")
    await driver.submit(**{next(iter(driver.prefilled)): "only sniffed"})
    await reveal(host)
    stranger = await other_server(sim)
    await bring_in(stranger, await export_file(manager))
    figures = []
    for phone, flight_id in ((manager, 1), (stranger, 2)):
        await open_latest(phone)
        notes = (await phone.tap("Notes")).text
        assert "only sniffed" in notes and "Driver" not in notes
        figures.append(
            (await sim.bot.db.read(reveals.for_buttons, phone.channel.guild.id, flight_id)).result.items
        )
    assert figures[0] == figures[1]


async def test_notes_on_numbered_glasses_are_all_on_a_screen(manager, no_model):
    sheet = "".join(f"May,,Taster {n},{n % 2 + 1},3,note {n} {'x' * 250},,\n" for n in range(10))
    await bring_in(manager, HEADER + sheet)
    await open_latest(manager)
    pages = (await manager.tap("Notes")).text + (await manager.tap("Next")).text
    assert all(f"note {n} " in pages for n in range(10)) and "Next" not in manager.screen.buttons


async def test_erased_people_are_told_apart_in_a_result(sim, no_model):
    _, phones = await play(sim)
    for name in ("Ann", "Ben", "Dev"):
        await sim.bot.db.write(erasure.erase, phones[name].actor.id)
    labels = (await sim.bot.db.read(reveals.for_buttons, sim.server.id, 1)).labels()
    assert [*labels.tasters.values()] == ["Former member", "Former member (2)", "Cleo", "Former member (3)"]
