"""The board at a large table, and after trouble."""

import pytest

from blindpour.bot.tasting.boards import Boards
from blindpour.storage.reveal import posts
from tests.evening import board, score, start


async def test_a_large_table_is_counted_and_only_the_last_few_are_named(sim, no_model):
    await start(sim, samples=2)
    phones = [sim.join(f"Taster {number}") for number in range(21)]
    for phone in phones:
        await score(phone, [3])
    assert "0 of 21 tasters finished" in board(sim).text and "Taster" not in board(sim).text
    for phone in phones[2:]:
        await phone.tap("4")
    assert board(sim).text.endswith("19 of 21 tasters finished**\n⏳ Taster 0 · 1/2\n⏳ Taster 1 · 1/2")


def edits(sim):
    return sum(request.method == "PATCH" for request in sim.env.http_requests)


async def test_a_restart_mends_a_board_that_is_behind_and_edits_no_other(sim, no_model, monkeypatch):
    await start(sim)
    with monkeypatch.context() as crash:
        crash.setattr(Boards, "refresh", lambda *tasting: None)
        await score(sim.join("Ann"), [3])
    assert "Ann" not in board(sim).text
    await sim.restart()
    assert "Ann · 1/3" in board(sim).text
    before = edits(sim)
    await sim.restart()
    assert edits(sim) == before


@pytest.mark.parametrize("is_first", [True, False])
async def test_a_board_that_was_sent_just_before_a_crash_is_kept_from_its_first_tap(
    sim, no_model, monkeypatch, is_first
):
    host = None if is_first else await start(sim)
    with monkeypatch.context() as crash:
        crash.setattr(posts, "move_board", lambda *board: None)
        await (host.command("tasting board") if host else start(sim))
    sent = sim.messages()[-1]
    await sim.restart()
    await score(sim.join("Ann"), [3])
    (only,) = sim.messages()
    assert only.id == sent.id and "Ann · 1/3" in only.text
