"""A tasting in parts, from the show to an erasure."""

from blindpour.storage.tasting import tasters
from tests.evening import figures, manage, name_samples, results, seat, start, winners

# Aroma, then Look, for each of three glasses. Nobody can tell the looks apart.
SHEETS = {
    "Ann": [3, 2, 6, 3, 11, 1],
    "Ben": [2, 3, 5, 1, 10, 2],
    "Cleo": [4, 1, 6, 2, 12, 3],
    "Dev": [3, 2, 7, 2, 0],
    "Eli": [5],
}


def parts_of_stout(db):
    query = """SELECT tasters.name, value, comment
               FROM marks JOIN full_samples AS samples ON samples.id = sample_id
               JOIN seats ON seats.id = seat_id JOIN tasters ON tasters.id = taster_id
               WHERE samples.name = 'Midnight Stout' ORDER BY alias, number"""
    return [tuple(row) for row in db.execute(query)]


async def test_the_total_is_ranked_and_the_parts_explain_it(sim):
    host = await start(sim, scale="Aroma 12, Look 3")
    await name_samples(host)
    phones = await seat(sim, SHEETS)
    ann = phones["Ann"]
    await ann.tap("Comment")
    await ann.submit(**{"3:0": "Roasty", "3:-1": "n" * 1000})
    assert "Dev (2/3)" in (await manage(host, "Reveal one by one")).text
    await host.tap("Reveal anyway")
    assert "Means: Aroma\xa03.0/12 · Look\xa02.0/3" in sim.messages()[-1].text

    await manage(host, "Show the rest")
    result = results(sim)[-1]
    assert winners(result) == ["Midnight Stout"] and "mean 13.0" in await figures(host, result)
    assert "Best in Aroma: Midnight Stout" in result.text and "Best in Look" not in result.text
    assert "parts.png" in result.files
    assert "2 unfinished sheets did not count" in result.text
    card = (await ann.tap("My card", on=result)).text
    assert "Aroma\xa011/12 · Look\xa01/3" in card and "Aroma: Roasty" in card and "n" * 1000 in card
    assert "not counted: glass 3" in (await phones["Dev"].tap("My card", on=result)).text
    assert "not counted: glass 1" in (await phones["Eli"].tap("My card", on=result)).text
    await figures(ann, result)
    assert "> Aroma: Roasty · *Ann, 12*" in (await ann.pick("Midnight Stout")).text
    stout = await sim.bot.db.read(parts_of_stout)
    assert stout[:2] == [("Ann", 11, "Roasty"), ("Ann", 1, None)] and stout[6:] == [("Dev", 0, None)]

    await ann.command("privacy")
    await ann.tap(next(label for label in ann.screen.buttons if label.startswith("Erase")))
    await ann.tap(next(label for label in ann.screen.buttons if label.startswith("Erase")))
    erased = await sim.bot.db.read(parts_of_stout)
    assert erased[:2] == [(tasters.ERASED, 11, None), (tasters.ERASED, 1, None)]
