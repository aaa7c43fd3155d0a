"""Each of a result's screens reads only the notes that it shows."""

import re

from blindpour.storage.reveal import remarks, reveals
from tests.evening import name_samples, reveal, start


async def noted_evening(sim, tasters, glasses, note):
    """Glass 1 is the best, and everyone writes on every glass."""
    host = await start(sim, samples=glasses, scale="0-100/1")
    await name_samples(host, [f"Beer {glass}" for glass in range(1, glasses + 1)])
    phones = [sim.join(f"Judge {number}") for number in range(tasters)]
    for number, phone in enumerate(phones):
        for glass in range(1, glasses + 1):
            words = f"{note} j{number}g{glass}"
            await phone.command("score", sample=str(glass), score=str(100 - 10 * glass - number), note=words)
    return phones, await reveal(host)


async def test_every_note_is_on_one_page_and_whole_even_if_it_is_all_markup(sim, no_model):
    phones, result = await noted_evening(sim, 3, 3, "*" * 500)
    pages = [await phones[0].tap("Notes", on=result)]
    while "Next" in pages[-1].buttons:
        pages.append(await phones[0].tap("Next"))
    found = re.findall(r"(?:\\\*){500} j(\d)g(\d)", "".join(page.text for page in pages))
    assert found == [(judge, glass) for glass in "123" for judge in "012"]
    assert all("**Beer" in page.text and f"of {len(pages)}" in page.text for page in pages)


async def test_the_channel_quotes_the_extremes_and_a_card_holds_only_its_own(sim, no_model, monkeypatch):
    monkeypatch.setattr(remarks, "_MOST_TO_QUOTE_FROM", 3)
    phones, result = await noted_evening(sim, 5, 5, "Malty")
    assert re.findall(r"Malty (j\dg\d)", result.text) == ["j0g1", "j4g5", "j2g2"]
    card = await phones[1].tap("My card", on=result)
    assert re.findall(r"Malty (j\dg\d)", card.text) == [f"j1g{glass}" for glass in range(1, 6)]


async def test_no_button_loads_a_result_on_the_lane_that_scoring_uses(sim, no_model, monkeypatch):
    phones, result = await noted_evening(sim, 2, 2, "Malty")
    scoring_lane, lanes, bare = await sim.bot.db.read(id), [], reveals._bare
    monkeypatch.setattr(reveals, "_bare", lambda db, flight: lanes.append(id(db)) or bare(db, flight))
    for label in ("My card", "Notes", "Figures"):
        await phones[0].tap(label, on=result)
    assert len(lanes) == 3 and scoring_lane not in lanes
