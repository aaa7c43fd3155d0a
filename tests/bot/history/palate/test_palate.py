from tests.bot.history.club import HEADER, bring_in, link, night, upload
from tests.evening import play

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


async def test_repeat_pours_tell_each_member_privately_how_steady_they_are(sim, manager, no_model):
    twice = {"Ann": (4, 4), "Ben": (4, 3.5), "Cleo": (3, 4), "Dev": (5, 2)}
    _, phones = await play(sim, {name: [*two, 1] for name, two in twice.items()}, ["Orval", "Orval", "Bud"])
    assert "Too few repeat pours" in (await phones["Dev"].command("palate")).text
    sheet = HEADER + "".join(
        f"Night {number},2024-0{number}-01,{name},{drink} {number},{score},,,\n"
        for number in range(1, 6)
        for name, two in twice.items()
        for drink, score in zip(("Tripel", "Tripel", "Pils"), (*two, 1), strict=True)
    )
    await upload(manager, sheet)
    await manager.pick("Count every row")
    await manager.tap("Import", "Link names", "Link them")
    ann, ben, _, dev = [(await phone.command("palate")).text for phone in phones.values()]
    assert (
        "more steadily" in ann and "No clear sign of being more or less steady" in ben and "vary more" in dev
    )
    assert "Over 6 repeat pours, your two scores were 3 apart on average, and the others' 0.5" in dev
    await phones["Dev"].tap("Share in this channel")
    assert (
        "Dev's palate" in (shared := sim.messages()[-1].text) and "🎯" not in shared and "apart" not in shared
    )
