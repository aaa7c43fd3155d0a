"""Which bottle a typed name means, and which results it reaches."""

import pytest

from tests.bot.history.club import exported
from tests.bot.hosting.test_bring import appoint, bring
from tests.bot.hosting.test_finals import poured_from
from tests.bot.hosting.test_flights import split
from tests.bot.hosting.test_identity import enter
from tests.bot.hosting.test_who_is_who import pick_entrant
from tests.evening import (
    board,
    figures,
    manage,
    name_samples,
    pick_bottles,
    results,
    reveal,
    score,
    start,
    winners,
)
from tests.walk.walk import BrokenWorker


@pytest.fixture
def shared_worker():
    return BrokenWorker()


async def test_a_later_flights_form_starts_at_its_own_glasses(sim):
    host = await start(sim, 4)
    await split(host, "Whites: 2\nReds: 2")
    await manage(host, "Open Reds")
    await manage(host)
    await host.pick("Reds · Open for scores")
    await host.tap("Name the samples")
    receipt = (await host.submit(name="Rioja\nBarolo")).text
    assert "`#3` Rioja" in receipt and "`#1`" not in receipt


async def test_of_two_brought_bottles_of_one_name_a_glass_gets_its_entrants(sim):
    host, ann, ben = await start(sim, 2, format="competition"), sim.join("Ann"), sim.join("Ben")
    await bring(ann, ["IPA"], price="3")
    await bring(ben, ["IPA"], price="7")
    await pick_entrant(host, ben)
    await manage(host, "Name the samples", "Pick the bottles", "Show the list")
    assert "IPA · from Ben" in (await name_samples(host, ["IPA"])).text


async def test_a_brought_bottle_that_is_renamed_in_both_its_glasses_keeps_its_bringer(sim):
    host = await start(sim, 2)
    await bring(host, ["Altbier"])
    await name_samples(host, ["Altbier", "Altbier"])
    receipt = (await name_samples(host, ["Uerige", "Uerige"])).text
    assert receipt.count("Uerige · from Host") == 2 and "One bottle" in receipt


async def test_two_bottles_of_one_name_are_told_apart_by_their_glasses(sim):
    host = await start(sim)
    await name_samples(host, ["IPA", "IPA", "Mild"])
    await enter(host, "Ann\nBen\nCleo")
    await score(sim.join("Dev"), [5, 4, 1])
    result = await reveal(host)
    shown = result.text + await figures(host, result)
    assert "IPA (glass 1)" in shown and "Mild (glass" not in shown


async def test_a_name_for_a_nameless_finalist_reaches_the_result_of_its_heat(sim):
    host, ann = await start(sim), sim.join("Ann")
    await score(ann, [5, 4, 1])
    await reveal(host)
    await manage(host, "Glasses", "A final", "Pour the final")
    glass_of = {source: glass for glass, source in (await poured_from(host)).items()}
    await score(ann, [4, 3])
    await reveal(host)
    await name_samples(host, [f"{glass_of[1]}: Orval"])
    assert winners(results(sim)[0]) == ["Orval"]


async def test_a_name_means_the_brought_bottle_that_is_in_no_glass_yet(sim):
    host = await start(sim, 2)
    for name in ("Ann", "Ben"):
        await bring(sim.join(name), ["IPA"])
    await pick_bottles(host, "IPA · Ann")
    assert "`#2` IPA · from Ben" in (await name_samples(host, ["IPA", "IPA"])).text


async def test_names_that_came_after_the_reveal_stay_their_typists_when_scoring_reopens(sim):
    host = await start(sim, 2)
    await score(sim.join("Ann"), [4, 2])
    await reveal(host)
    await name_samples(host, ["Orval", "Duvel"])
    await manage(host, "Reopen scoring")
    await manage(host, "Name the samples")
    assert host.prefilled["name"] == "1: Orval\n2: Duvel"


async def test_a_glass_that_the_host_named_takes_no_brought_bottle(sim):
    host = await start(sim)
    await name_samples(host, ["House pils"])
    await bring(sim.join("Ann"), ["Orval", "Duvel"])
    await appoint(host, pourer=host)
    await score(host, [1, 2, 3])
    await reveal(host)
    first, *dealt = (row["sample"] for row in await exported(host))
    assert first == "House pils" and sorted(dealt) == ["Duvel", "Orval"]


async def test_a_deal_that_fills_only_the_first_flight_leaves_a_plain_tasting(sim):
    host = await start(sim, 4)
    await split(host, "Whites: 2\nReds: 2")
    await bring(sim.join("Ann"), ["Soave", "Chablis"], course="all: Whites")
    await appoint(host, pourer=host)
    await score(host, [4, 2])
    assert "Whites" not in board(sim).text + (await reveal(host)).text


async def test_an_old_button_adds_no_glass_to_a_flight_that_is_full_by_now(sim):
    host = await start(sim, 51)
    old = await manage(host, "Glasses")
    await split(host, "Full: 50\nRest: 1")
    assert "50 glasses at most" in (await host.tap("Add a glass", on=old)).text
