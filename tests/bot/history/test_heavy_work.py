"""What one server may cost the others, and the leaderboard that is fitted ahead."""

import asyncio

from msgspec import structs

from blindpour.bot.history.leaderboard import fitting
from blindpour.fairness import current_server
from blindpour.storage.history import sizes
from tests.bot.history.club import (
    APRIL,
    HEADER,
    MARCH,
    TWO_NIGHTS,
    bring_in,
    night,
    other_server,
    places,
    upload,
)


def limit(monkeypatch, name, **most):
    monkeypatch.setattr(sizes, name, structs.replace(getattr(sizes, name), **most))


async def test_too_large_a_tasting_or_history_is_refused_before_it_is_imported(
    sim, manager, monkeypatch, jobs_in_threads
):
    crowd = "Taster,Pils,Bock\n" + "".join(f"Visitor {n},{n % 5 + 1},{n % 3 + 2}\n" for n in range(1001))
    refused = await upload(manager, crowd)
    assert "Tasters: 1,001, and the limit is 1,000" in refused.text and "Import" not in refused.buttons

    limit(monkeypatch, "HISTORY", scores=2000)
    assert "The file has 2,002 scores or more, and the limit is 2,000" in (await upload(manager, crowd)).text

    limit(monkeypatch, "HISTORY", scores=24, tasters=4)
    await bring_in(manager, HEADER + MARCH)
    strangers = night("May", "2025-05-05", {"Gose": 3, "Alt": 4}, {"Eve": 0, "Flo": 1})
    assert "Tasters: 6, and the limit is 4" in (await upload(manager, HEADER + strangers)).text
    early = await upload(manager, HEADER + night("June", "2025-06-06", {"Gose": 3, "Alt": 4}))
    await bring_in(manager, HEADER + MARCH + APRIL)  # neither March nor its four tasters count twice
    await manager.tap("Import", on=early)
    assert "Scores: 32, and the limit is 24" in manager.screen.text
    assert "2 tastings" in (await manager.command("history")).text
    await bring_in(await other_server(sim), TWO_NIGHTS)


async def test_a_history_that_is_past_the_limit_is_ranked_by_year(manager, monkeypatch, no_model):
    await bring_in(manager, TWO_NIGHTS)
    limit(monkeypatch, "HISTORY", scores=12)
    limit(monkeypatch, "TASTING", scores=11)
    assert "Scores: 24, and the limit is 12" in (await manager.command("leaderboard")).text
    assert places(await manager.command("leaderboard", year=2024)) == ["Orval", "Kölsch", "Jever"]
    await manager.command("history", search="March")
    assert "Scores: 12, and the limit is 11" in (await manager.tap("Open")).text


async def test_a_palate_outlives_the_limit_of_one_fit(sim, manager, monkeypatch):
    await bring_in(manager, TWO_NIGHTS)
    board = await manager.command("tasting start", title="Tonight", samples=2)
    eve = sim.join("Eve")
    for taster in (eve, sim.join("Flo")):
        await taster.tap("Score", "4", "2", on=board)
    await manager.command("reveal")
    await manager.tap("Reveal anyway")
    limit(monkeypatch, "HISTORY", scores=24)
    palate = await eve.command("palate")
    assert "you are compared over" in palate.text and palate.files
    assert "What should I try?" in (await eve.tap("What should I try?")).text


async def test_huge_fits_go_one_at_a_time_and_small_work_passes(sim, manager, monkeypatch, no_model):
    await bring_in(manager, TWO_NIGHTS)
    neighbour = await other_server(sim)
    monkeypatch.setattr(fitting, "HUGE", 40)
    huge = sim.bot.worker.huge
    current_server.set(sim.server.id)
    async with huge.turn(manager.actor.id):
        await bring_in(neighbour, HEADER + MARCH)
        assert (await neighbour.command("export")).files
        assert places(await neighbour.command("leaderboard"))
        ranking = asyncio.create_task(manager.command("leaderboard"))
        assert not (await asyncio.wait([ranking], timeout=0.3))[0]
    assert places(await ranking) and huge.is_idle


async def test_a_member_whose_export_is_under_way_is_asked_to_wait(sim, manager):
    await bring_in(manager, TWO_NIGHTS)
    current_server.set(sim.server.id)
    async with sim.bot.jobs.small.turn(manager.actor.id):
        assert "still working on your last request" in (await manager.command("export")).text
    assert (await manager.command("export")).files


async def test_the_leaderboard_is_ready_after_an_import_and_after_a_reveal(sim, manager, club_fits):
    sim.bot.fits_ahead.pause = 0
    await bring_in(manager, TWO_NIGHTS)
    assert len(club_fits) == 3
    assert (await manager.command("leaderboard")).files and len(club_fits) == 3
    assert (await manager.tap("Year in review")).files and len(club_fits) == 3

    board = await manager.command("tasting start", title="Tonight", samples=2)
    for name in ("Eve", "Flo"):
        await sim.join(name).tap("Score", "4", "2", on=board)
    await manager.command("reveal")
    await manager.tap("Reveal anyway")
    assert len(club_fits) == 5
    assert "3 tastings" in (await manager.command("leaderboard")).text and len(club_fits) == 5
