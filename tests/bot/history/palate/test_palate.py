from tests.bot.history.club import HEADER, bring_in, link, night

ANN = {"Ann": 0}


async def test_a_favourite_shows_the_mean_that_ranks_it_and_no_category_stands_in(sim, manager, no_model):
    beers = [
        night("First", "2024-01-05", {"Orval": 5, "Jever": 3, "Carling": 1}, ANN),
        night("Second", "2024-02-02", {"Orval": 5, "Jever": 2.5, "Duvel": 3.5}, ANN),
        night("Third", "2024-03-01", {"Orval": 1.5, "Carling": 1}, ANN),
    ]
    await bring_in(manager, HEADER + "".join(beers), category="beer")
    await bring_in(manager, HEADER + night("Reds", "2024-04-05", {"Rioja": 4.5}, {"Ben": 0}), category="wine")
    ann = sim.join("Annie")
    await link(manager, "Ann", ann)
    assert "Orval · 3.83 of 5, over 3 scores\nDuvel · 3.5 of 5\n" in (await ann.command("palate")).text

    assert await ann.suggestions("palate", "category") == ["beer"]
    assert "Orval" in (await ann.command("palate", category="BEER")).text
    for category in ("wine", "tea"):
        assert "no revealed scores in that category" in (await ann.command("palate", category=category)).text
