"""Printing, and keying in ballots."""

import io
import re

import pytest
from pypdf import PdfReader

from blindpour.bot.demo.simulator import simulate
from blindpour.inference.scoresheet import Scoresheet
from blindpour.refusal import Refusal
from blindpour.storage import ballot_lines
from blindpour.storage.hosting import printing
from blindpour.storage.tasting.tasters import Member
from tests.bot.history.club import bring_in, exported, names_to_link, other_server
from tests.evening import board, figures, manage, name_samples, results, reveal, score, start, winners
from tests.walk.walk import BrokenWorker


@pytest.fixture
async def quick(database):
    """Without a worker, for what does not hang on the model."""
    async with simulate(database, BrokenWorker()) as simulator:
        yield simulator


async def key_in(host, text):
    await manage(host, "People", "Paper", "Key in")
    return (await host.submit(ballots=text)).text.replace("\u00a0", " ")


@pytest.mark.parametrize("size, box", [("A4", [595, 842]), ("Letter", [612, 792])])
async def test_one_tap_prints_labels_a_mat_and_a_ballot_in_any_script(quick, size, box):
    host = await start(quick, title=r"Chili $\frac{ 日本", scale="cook-off")
    (pdf,) = (await manage(host, "People", "Paper", f"Print {size}")).files.values()
    assert [list(map(round, page.mediabox[2:])) for page in PdfReader(io.BytesIO(pdf)).pages] == [box] * 3
    assert b"FiraSans" in pdf and b"NotoSansCJK" in pdf


async def test_a_cook_off_that_is_half_on_paper(quick):
    sim = quick
    host, helper = await start(sim, title="Cook-off", scale="Look 5, Taste 10"), sim.join("Helper")
    await name_samples(host, ["Red", "Green", "White"])
    await manage(host, "People")
    await host.pick_from(host.screen.menus[0], [helper.actor])
    for name in ("Ann", "Ben"):
        phone = sim.join(name)
        for glass, marks in enumerate(("3 7", "3 6", "2 4"), 1):
            await phone.command("score", sample=str(glass), score=marks)

    typed = ["Sam: 2 3 / 5 10 / -", "Tess: 1 2 / 5 9 / 4 -", "Uma: 1 2 / 5 9", "Vic: 6 2 / 5 9 / 1 1"]
    receipt = await key_in(helper, "\n".join([*typed, "ann: 1 1 / 1 1 / 1 1", "SAM: 1 1 / 1 1 / 1 1"]))
    assert "2 ballots saved" in receipt and "4 lines not saved" in receipt and "Uma: 1 2 / 5 9" in receipt
    assert "**Sam** `#1` 2 3 = 5 · `#2` 5 10 = 15 · `#3` -" in receipt and "4 - (unfinished)" in receipt
    assert "Glass 1: `Look` takes" in receipt and "on a phone" in receipt and "of that name is in" in receipt
    assert "1 ballot saved" in await key_in(helper, typed[0])  # a repeat changes nothing
    assert "Sam" in board(sim).text and "3 of 4 tasters finished" in board(sim).text
    assert "Read back" not in (await manage(host, "People", "Paper")).buttons
    assert "of that name is in" in await key_in(host, typed[0])

    await manage(helper, "People", "Paper", "Read back")
    await helper.pick("Tess")
    stale = helper.form
    await helper.pick("Tess")
    assert helper.prefilled["ballots"] == "Tess [1 2 3]: 1 2 / 5 9 / 4 -"
    assert "Nothing was changed" in (await helper.submit(ballots="Tess: 1 2")).text
    await manage(helper, "People", "Paper", "Read back")
    await helper.pick("Tess")
    assert "Corrected" in (await helper.submit(ballots="Tess: 1 2 / 5 9 / 4 4")).text
    helper.form = stale
    assert "have changed since" in (await helper.submit(ballots="Tess: 1 3 / 5 9 / 4 -")).text
    await key_in(host, "Umma: 1 2 / 5 9 / 1 1")
    await host.pick("Umma")
    await host.submit(ballots="Uma: 1 2 / 5 9 / 1 1")
    assert "Umma" not in board(sim).text

    result = await reveal(host)
    assert winners(result) == ["Green"] and "from 5 tasters" in result.text
    assert "Host and Helper keyed in paper ballots, and so saw them before the reveal" in result.text
    assert "marked revision" in await key_in(host, "Vic: 1 2 / 5 9 / 1 1")
    (result,) = results(sim)
    assert "A paper ballot was added" in result.text and "Scores changed after a reveal" in result.text

    before = await figures(host, result)
    await manage(host, "People", "Paper", "Erase a name")
    await host.pick("Sam")
    await host.tap("Erase Sam")
    tasters = {row["taster"] for row in await exported(host)}
    assert tasters == {"Ann", "Ben", "Former member", "Tess", "Uma", "Vic"}
    assert await figures(host, result) == before
    manager = sim.join("Manager", manager=True)
    await manager.command("import")
    assert {"Tess", "Uma", "Vic"} == set(names_to_link(await manager.tap("Link names")))


async def test_ballots_follow_each_persons_list_and_an_entrants_own_score_is_left_out(quick, database):
    host = await start(quick, 10, format="competition", scale="1-10/1")
    await name_samples(host, [f"Secret {number}" for number in range(10)])
    assert "has a list here" in await key_in(host, "Sam: 1 2 3 4 5 6 7 8")
    await manage(host, "People", "Paper", "Add names")
    assert "Still out: Sam and Tess" in (await host.submit(people="Sam\nTess")).text
    await host.tap("Key in")
    lists = dict(re.findall(r"(\w+) \[(.*)\]", host.prefilled["ballots"]))
    member = Member(quick.server.id, host.actor.id, "Host")
    flight_id = await database.read(lambda db: db.execute("SELECT id FROM flights").fetchone()[0])
    job = await database.write(printing.job, member, flight_id, "A4")
    assert {name: " ".join(map(str, own)) for name, own in job.flights[0].ballots} == lists
    assert lists["Sam"] != lists["Tess"] and "Secret" not in repr(job)

    await manage(host, "Who tastes what")
    await host.pick("Every glass, in the same order")  # the printed ballots stay as they are
    await manage(host, "People", "Paper", "Key in")
    first, second, *_ = lists["Sam"].split()
    await host.submit(ballots=f"Sam: 10 9 1 1 1 1 1 1\nTess [{lists['Tess']}]: ")
    assert f"`#{second}`\u00a09" in host.screen.text and "1 ballot saved" in host.screen.text
    await key_in(host, f"Tess [{first}]: 2")
    await manage(host, "Entrants", "Type names")
    await host.submit(entrants=f"{first}: sam")
    result = await reveal(host)
    assert winners(result) == [f"Secret {int(second) - 1}"] and "Left out: 1 score" in result.text

    # The file has the entrant and lacks their own score, so it gives the same result elsewhere.
    (file,) = (await host.command("export")).files.values()
    stranger = await other_server(quick)
    await bring_in(stranger, file)
    rows = await exported(stranger)
    assert [(row["taster"], row["score"]) for row in rows if row["glass"] == second] == [("sam", "9")]
    own = [(row["taster"], row["score"], row["brought_by"]) for row in rows if row["glass"] == first]
    assert own == [("Tess", "2", "sam")]


async def test_a_name_is_one_taster_in_all_flights_and_a_ranking_is_keyed_as_places(quick):
    host = await start(quick, 4, format="flights")
    await key_in(host, "Sam: 1 2\nTess: 2 3")
    await reveal(host)
    await manage(host, "Open Flight 2")
    await manage(host, "People", "Paper", "Key in")
    assert host.prefilled["ballots"].split() == ["Sam:", "Tess:"]
    await host.submit(ballots="Sam: 3 5\nTess: 3,5 4½")
    await reveal(host)
    assert "🥇 **Glass 4**" in quick.messages()[-1].text  # only shared tasters make flights comparable

    await start(quick, 3, host=host, scale="ranking")
    await name_samples(host, ["Left", "Middle", "Right"])
    receipt = await key_in(host, "Sam: 3 1 2\nTess: 2 1 x\nUma: 4 1 2\nVic: - 1 -")
    assert "`#3` not tasted" in receipt and "**Vic** `#1` place 2 · `#2` place 1 · `#3` place 2" in receipt
    assert "`#2` place 1" in receipt and "from 1 to 3" in receipt
    assert winners(await reveal(host)) == ["Middle"]


@pytest.mark.parametrize(
    "sheet, line, why",
    [
        ("1-5/0.5", "4 3", "a name and a colon"),
        ("1-5/0.5", ": 4", "a name and a colon"),
        ("1-5/0.5", "Sam [x]: 4", "a name and a colon"),
        ("1-5/0.5", "S" * 41 + ": 4", "1 to 40 characters"),
        ("1-5/0.5", "Sam: 4,3,5", "Glass 7: put spaces"),
        ("1-5/0.5", "Sam: 4 3,7 5", "Glass 2: `Score` takes"),
        ("1-5/0.5", "Sam: 4 3,5", "ends before glass 5"),
        ("1-5/0.5", "Sam: 4 3 5 1", "goes on after glass 5"),
        ("1-5/0.5", "Sam: - - -", "only gaps"),
        ("1-10/1", "Sam: 4 3,5", "Glass 2: put spaces"),
        ("cook-off", "Sam: - / 4,8,3,4 / -", "Glass 2: put spaces"),
        ("cook-off", "Sam: - / 4 8 3 / -", "Glass 2 takes 4 scores and has 3"),
        ("cook-off", "Sam: - / - / 4 11 3 4", "Glass 5: `Taste` takes"),
        ("ranking", "Sam: 1 3 -", "Glass 5: a gap comes last, but glass 2 has the last place"),
        ("ranking", "Sam: 1 4 2", "Glass 2: places go from 1 to 3"),
        ("ranking", "Sam: 1,2 3", "Glass 7: put spaces"),
        ("ranking", "Sam: 1 0 2", "Glass 2: a place is a whole number"),
        ("ranking", "Sam: x 1 x", "Only glass 2 has a place"),
        ("ranking", "Sam: - x -", "only gaps"),
    ],
)
def test_a_line_that_could_be_misread_is_refused_with_its_glass_and_reason(sheet, line, why):
    form = ballot_lines.form_for(Scoresheet.parse(sheet))
    with pytest.raises(Refusal, match=why):
        form.read_marks([7, 2, 5], form.read(line).cells)


async def test_refused_lines_come_back_in_the_form(quick):
    host = await start(quick)
    await key_in(host, "Sam: 1 2 3\nTess: 1 9 3\nUma: 1 2")
    await host.tap("Fix these lines")
    assert host.prefilled["ballots"] == "Tess: 1 9 3\nUma: 1 2"
    await host.submit(ballots="Tess: 1 4 3\nUma: 1 2")
    await host.tap("Fix these lines")
    assert host.prefilled["ballots"] == "Uma: 1 2"
    assert "Fix these lines" not in (await host.submit(ballots="Uma: 1 2 -")).buttons


async def test_the_rule_on_own_scores_is_offered_until_the_first_ballot_fixes_it(quick):
    host = await start(quick)
    assert "cannot change after the first score" in (await manage(host, "People", "Paper")).text
    page = await host.tap("Leave them out")
    assert "Nobody's score for their own entry counts" in page.text
    assert "Key in" in page.buttons and "Leave them out" not in page.buttons
    await manage(host, "Entrants", "Count them")
    await key_in(host, "Sam: 1 2 3")
    assert "Leave them out" not in (await manage(host, "People", "Paper")).buttons


async def test_a_final_prints_its_own_lists_and_a_plan_has_a_ballot_for_whoever_walks_in(quick):
    async def printed_ballots():
        (pdf,) = (await manage(host, "People", "Paper", "Print A4")).files.values()
        pages = [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]
        return [(page, page.partition("Notes")[2].split()) for page in pages if "Name:" in page]

    host = await start(quick, 10, format="competition")
    ((blank, numbers),) = await printed_ballots()
    assert "Write in each glass's number" in blank and not numbers
    await key_in(host, "Sam [1 2 3 4 5]: 1 2 3 4 5")
    await manage(host, "A final", "Pour the final")
    (sams, numbers), _ = await printed_ballots()
    assert "Final" in sams and "Name: Sam" in sams and sorted(numbers) == ["11", "12", "13", "14"]
    await manage(host, "People", "Paper", "Key in")
    assert host.prefilled["ballots"].strip() == f"Sam [{' '.join(numbers)}]:"


async def test_a_corrected_name_is_the_same_person_in_every_flight_unless_the_host_says_otherwise(quick):
    sim = quick
    host = await start(sim, 4, format="flights")
    await key_in(host, "Sma: 1 5\nBo: 3 2\nTroll: 5 1")
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Troll")
    first = await reveal(host)
    await host.tap("Open Flight 2")
    await key_in(host, "Sma: 1 5\nBo: 3 2\nTroll: 5 1")
    for wrong, line, anothers in (("Troll", "Trey: 5 1", False), ("Bo", "Tim: 3 2", True)):
        await host.pick(wrong)
        await host.submit(ballots=line, anothers=anothers)
    await reveal(host)
    await manage(host, "People", "Paper", "Read back")
    await host.pick("Sma")
    assert "revision" not in (await host.submit(ballots="Sam: 1 5")).text
    assert results(sim)[0].id == first.id and "overall\nIt's a tie" in sim.messages()[-1].text
    scored = {(row["flight"][-1], row["taster"]) for row in await exported(host)}
    assert scored == {("1", "Sam"), ("1", "Bo"), ("2", "Sam"), ("2", "Tim")}


async def test_the_reveal_warns_of_someone_who_is_on_paper_and_has_then_used_their_phone(quick):
    host = await start(quick)
    await key_in(host, "Ann: 1 5 2\nBo: 2 2 2")
    await score(quick.join("Ann"), [1, 5, 2])
    assert "counted as two people: Ann." in (await host.command("reveal")).text


async def test_someone_on_paper_who_has_left_gets_no_new_list_unless_they_are_added_again(quick):
    host = await start(quick, 10, format="competition")

    async def add(names):
        await manage(host, "People", "Paper", "Add names")
        await host.submit(people=names)
        return (await host.tap("Who gets what", on=board(quick))).text

    await add("Sam\nTess")
    await manage(host, "Who tastes what")
    await host.pick("Sam")
    assert "Sam" not in await add("Uma")
    assert "Sam" in await add("Sam")
