"""Names that are corrected once they are public, and forms and buttons that have lain open."""

import pytest

from blindpour.storage.respelling import is_respelling
from tests.evening import manage, name_samples, open_pad, play, results, reveal, seat, start


async def bring(phone, name, **details):
    await phone.command("tasting bring")
    return await phone.submit(name=name, **details)


async def name_newest_place(host, button, name):
    await host.tap(button, on=host.simulator.messages()[-1])
    await host.submit(name=name)
    return host.simulator.messages()[-1].text


@pytest.mark.parametrize(
    ("old", "slip", "other"),
    [
        ("Rochefort 8", "Rochfort 8", "Rochefort 10"),
        ("Margaux 2015", "margeaux 2015", "Margaux 2016"),
        ("Westmalle Dubbel", "Westmalle Dubble", "Westmalle Tripel"),
        ("Batch A", "BatchA", "Batch B"),
        ("Cask VII", "Casks VII", "Cask VIII"),
        ("Gose", "Gosé", "Rosé"),
        ("Pils", "Pilz", "Pils Dunkel"),
        ("山崎十二年", "山崎 十二年", "山崎十八年"),
    ],
)
def test_a_slip_is_told_from_another_drink(old, slip, other):
    assert is_respelling(old, slip) and is_respelling(slip, old) and not is_respelling(old, other)


async def test_a_winner_with_a_similar_name_is_announced(sim):
    host, _ = await play(sim, names=["Pils", "Ale", "Rochefort 8"])
    await name_samples(host, ["Pils", "Ale", "Rochefort 10"])
    (result,) = results(sim)
    assert "Revision 2:** Glass 3 was renamed." in result.text


async def test_a_glass_given_the_wrong_bottles_name_leaves_that_bottle_alone(sim):
    host = await start(sim)
    await bring(sim.join("Bea"), "Pils", price="1")
    await bring(sim.join("Kim"), "Stout", price="3")
    await seat(sim)
    await manage(host, "Reveal one by one")
    await name_newest_place(host, "Name it", "Stout")
    assert "price 1 · brought by Bea\n" in await name_newest_place(host, "Fix the name", "Pils")
    place = await name_newest_place(host, "Fix the name", "House lager")
    assert "brought by" not in place and "price" not in place
    await manage(host, "Show the rest")
    for winner in ("stout", "Stoutt"):
        await name_samples(host, ["House lager", "Pils", winner])
        assert "Brought the winner: Kim" in results(sim)[-1].text


async def test_whoever_has_seen_the_prices_cannot_drop_their_worst_guess(sim):
    host = await start(sim)
    await manage(host, "Options")
    await host.pick("Guess the prices")
    ann = (await seat(sim))["Ann"]
    for phone, prices in {host: "2\n4\n800", ann: "3\n5\n9"}.items():
        await open_pad(phone)
        await phone.tap("Guess")
        await phone.submit(prices=prices)
    await manage(host, "Close scoring", "Glasses", "Details")
    await host.submit(price="2\n4\n8")
    await manage(host, "Reopen scoring")
    await open_pad(host)
    await host.tap("Guess")
    assert "that guess stays" in (await host.submit(prices="2\n4")).text
    assert "Best guesser: Ann" in (await reveal(host)).text
