import pytest

from tests.bot.test_forged_buttons import forge
from tests.evening import board, manage, open_pad, reveal, score, start


@pytest.fixture
async def host(sim):
    host = await start(sim, samples=2)
    await open_pad(host)
    await host.tap("More", "Add a guest")
    await host.submit(name="Sam")
    return host


async def test_the_phone_goes_round_glass_by_glass(sim, host):
    turns = []
    for key in ("1", "2", "4", "5"):
        turns.append(next(line for line in host.screen.text.splitlines() if line.startswith("## ")))
        await host.tap(*[label for label in host.screen.buttons if label.startswith("I'm")], key)
    assert turns == [
        f"## {who}'s turn: glass {n}" for who, n in [("Sam", 1), ("Host", 1), ("Host", 2), ("Sam", 2)]
    ]
    assert "Sam · 2/2" in board(sim).text and "Host · 2/2" in board(sim).text

    card = await host.tap("My card", on=await reveal(host))
    assert "**Glass 2** · 4" in card.text
    assert "**Glass 2** · 5" in (await host.tap("Sam's card")).text


async def test_a_shared_phone_shows_ticks(host):
    await host.tap("Note")
    await host.submit(**dict.fromkeys(host.prefilled, "soapy"))
    assert "4.5" not in (await host.tap("4.5")).text
    await host.pick("Sam")
    pad = await host.pick("Glass 1 · ✓")
    assert "4.5" not in pad.text and "soapy" not in pad.text
    assert len({key["style"] for key in pad.components if key.get("label") in ("4", "4.5")}) == 1
    await host.tap("Note")
    assert list(host.prefilled.values()) == [None]


async def test_only_a_guest_without_scores_can_be_removed(host):
    await host.tap("3")
    assert "Remove Sam" not in (await host.tap("More")).buttons
    await host.tap("Add a guest")
    await host.submit(name="Smaantha")
    assert "Smaantha" not in (await host.tap("More", "Remove Smaantha")).options


async def test_a_swap_on_a_shared_phone_says_whose_it_is(host):
    await host.tap("1", "I'm Host", "2", "4", "I'm Sam", "5", "More", "Swap two of Host's")
    await host.pick("Glass 1 · ✓")
    assert "Host: Swapped glasses 1 and 2" in (await host.pick("Glass 2 · ✓")).text
    card = await host.tap("My card", on=await reveal(host))
    assert "**Glass 1** · 4" in card.text and "**Glass 1** · 1" in (await host.tap("Sam's card")).text


async def test_a_guest_is_awaited_from_the_start_and_told_apart_from_a_namesake(sim, host):
    await score(sim.join("Sam"), [3, 3])
    assert "Sam (Host's guest) (0/2)" in (await host.command("reveal")).text


async def test_a_double_tap_keeps_undo_and_cannot_score_for_the_next_person(sim, host):
    key = next(key["custom_id"] for key in host.screen.components if key.get("label") == "3")
    handed_over = await host.tap("3")
    assert handed_over.buttons == ["Undo", "Note", "More", "I'm Host"]
    # The second tap may also leave before the screen is redrawn.
    again = await forge(host, key)
    assert again.buttons == handed_over.buttons
    assert "Sam's turn: glass 1" in (await host.tap("Undo", on=again)).text
    assert "Sam · 0/2" in board(sim).text and "Host ·" not in board(sim).text


async def test_the_board_follows_a_guest_who_is_added_and_removed(sim, host):
    await host.tap("More", "Add a guest")
    await host.submit(name="Kim")
    assert "Kim · 0/2" in board(sim).text
    await host.tap("More", "Remove Kim")
    assert "Kim" not in board(sim).text


async def test_an_owner_who_only_lends_the_phone_is_not_asked_until_they_score(sim, host):
    assert "only lends the phone?" in (await host.tap("3")).text
    assert "Sam's turn: glass 2" in (await host.tap("More", "I'm not tasting")).text
    assert "All done" in (await host.tap("4")).text
    await host.pick("Host")
    assert "Host's turn: glass 2" in (await host.tap("2")).text


async def test_namesakes_stay_different_people(sim, host):
    await host.tap("3", "More", "Add a guest")
    assert "add an initial" in (await host.submit(name="sam")).text
    for _ in range(3):
        await score(sim.join("Sam"), [3])
    menu = (await manage(host, "People", "Leave out")).options
    assert menu == [f"Leave out Sam{mark}" for mark in ("", " (2)", " (3)", " (Host's guest)")]


async def test_a_guest_who_has_guessed_comes_back_to_their_own_turn(sim, host):
    await manage(host, "Options")
    await host.pick("Whisky: Age, Strength, Region")
    await open_pad(host)
    await host.pick("Sam")
    assert "Sam's guess" in (await host.tap("Guess")).text
    assert "Sam's turn: glass 1" in (await host.tap("Back to scores")).text
