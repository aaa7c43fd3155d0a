from tests.bot.history.club import HEADER, bring_in, night, places, tap_nth
from tests.evening import play

WHISKIES = {
    "Lagavulin 16": 4.5,
    "Lagavulin 8": 4,
    "Talisker 10 year old": 3,
    "Jack Daniel's": 2,
    "Oban 14": 3.5,
}
BEERS = {"Kölsch": 3, "Loewenbraeu": 2, "St. Bernardus Abt 12": 4.5}


async def test_a_search_finds_what_a_shops_label_or_a_hurried_thumb_gives(manager):
    drams = night("Drams", "2023-11-03", WHISKIES).replace("Oban 14,3,,", "Oban 14,3,,Highland")
    await bring_in(manager, HEADER + drams, category="whisky")
    sheet = (
        HEADER + night("March", "2024-03-01", BEERS) + night("April", "2016-04-01", {"Kölsch": 3, "Bud": 1.5})
    )
    await bring_in(manager, sheet, category="beer")

    async def found(typed):
        seen = await manager.command("history", search=typed)
        titles = [title for title in ("Drams", "March", "April") if f"**{title}**" in seen.text]
        return seen.options, titles, "come closest" not in seen.text

    for typed, drinks, titles in (
        ("Koelsch", ["Kölsch"], ["March", "April"]),
        ("Löwenbräu", ["Loewenbraeu"], ["March"]),
        ("st bernardus", ["St. Bernardus Abt 12"], ["March"]),
        ("jack daniels", ["Jack Daniel's"], ["Drams"]),
        ("highland", ["Oban 14"], ["Drams"]),
        ("2024", [], ["March"]),
        ("16", ["Lagavulin 16"], ["Drams"]),
        ("beer", [], ["March", "April"]),
        ("beer 2016", [], ["April"]),
        ("kölsch 2016", ["Kölsch"], ["April"]),
        ("Ardbeg", [], []),
        ("Ardbeg 10 year old", [], []),
        ("?!", [], []),
    ):
        assert await found(typed) == (drinks, titles, True), typed
    for typed, drinks in (
        ("Lagavulin 16 year old", ["Lagavulin 16", "Lagavulin 8"]),
        ("Lagavullin", ["Lagavulin 16", "Lagavulin 8"]),
        ("lagavulin 8yo", ["Lagavulin 8", "Lagavulin 16"]),
        ("Oban 14 year old", ["Oban 14"]),
        ("whiskey", []),
    ):
        assert await found(typed) == (drinks, ["Drams"], False), typed
    assert (await manager.suggestions("history", "search", "Taliskar")) == ["Talisker 10 year old · drink"]


async def test_a_drink_is_spelt_as_most_of_its_tastings_spell_it(sim, manager, no_model):
    async def pour(name):
        await play(sim, {"Ann": [5, 1]}, [name, "Bud"])
        return await spelling()

    async def spelling():
        (suggested,) = await manager.suggestions("history", "search", "orval")
        assert suggested == places(await manager.command("leaderboard"))[0] + " · drink"
        return suggested.removesuffix(" · drink")

    assert [await pour(name) for name in ("Orval", "ORVAL", "ORVAL")] == ["Orval", "Orval", "ORVAL"]
    for position, left in ((0, "Orval"), (1, "ORVAL")):
        await manager.command("history")
        await tap_nth(manager, "Open", position)
        await manager.tap("Delete", "Delete for good")
        assert await spelling() == left
