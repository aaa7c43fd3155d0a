from tests.bot.history.club import APRIL, HEADER, MARCH, bring_in, exported, night, tap_nth
from tests.bot.history.test_private_channels import channel_for, hold
from tests.evening import play

WINES = night("Wines", "2023-05-05", {"Rioja": 4, "Soave": 2})


async def categories(phone):
    return {row["tasting"]: row["category"] for row in await exported(phone)}


async def test_a_leaderboard_offers_to_add_the_tastings_without_a_category(sim, manager, no_model):
    insider = sim.join("Ida", roles=[role := sim.server.create_role("Board")])
    await hold(insider, await channel_for(sim, role))
    for name, sheet in (("wine.csv", WINES), ("beer.csv", MARCH + APRIL)):
        await bring_in(manager, HEADER + sheet, name)
    assert "Add…" not in (await manager.command("leaderboard")).buttons
    host, _ = await play(sim, category="beer")
    board = await host.command("leaderboard")
    assert "Not in this ranking: 3 tastings without a category" in board.text
    assert "manager" in (await host.tap("Add…", on=board)).text and not host.screen.buttons

    asked = await manager.tap("Add…", on=board)
    assert asked.private and "**beer.csv** · 2 tastings" in asked.text and "Hush" not in asked.text
    assert "Added 2 tastings" in (await tap_nth(manager, "Add", 1)).text
    assert "3 tastings · 8 drinks" in (await manager.tap("Leaderboard")).text
    assert (await categories(manager))["Wines"] == ""

    await bring_in(manager, HEADER + night("May", "2022-05-06", {"Bud": 2, "Kwak": 4}))
    await manager.tap("Add…", "Add all 2", on=board)
    assert "Every tasting has a category" in manager.screen.text
    assert [title for title, name in (await categories(insider)).items() if name != "beer"] == ["Hush"]


async def test_one_form_files_a_whole_sheet(manager, no_model):
    for sheet in (WINES, MARCH + APRIL):
        await bring_in(manager, HEADER + sheet)
    for typed, alike, march in (("bier", True, "bier"), ("beer", True, "beer"), ("ale", False, "beer")):
        await manager.command("history")
        await tap_nth(manager, "Open")
        await manager.tap("Category")
        await manager.submit(category=typed, alike=alike)
        assert await categories(manager) == {"Wines": "", "March": march, "April": typed}
