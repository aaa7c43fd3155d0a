"""Names that are corrected once they are public, and forms and buttons that have lain open."""

import pytest

from blindpour.storage.names import is_respelling
from tests.evening import NAMES, board, manage, name_samples, open_pad, play, results, reveal, seat, start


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


async def test_a_show_owns_up_to_a_place_that_goes_to_another_drink(sim):
    host = await start(sim)
    await name_samples(host)
    await seat(sim)
    await manage(host, "Reveal one by one")
    assert "Corrected" not in await name_newest_place(host, "Fix the name", "Zwickl Pils")
    old_panel = await manage(host, "Next place", "Next place")
    await name_samples(host, NAMES[::-1])
    third, second, first = (message.text for message in sim.messages()[1:])
    assert "first given to Zwickel Pils" in third and "Corrected" not in second
    assert "first given to Midnight Stout" in first and "above: the place of Midnight Stout" in first

    await manage(host, "Reopen scoring", "Reveal one by one")
    assert "earlier show" in (await host.tap("Next place", on=old_panel)).text
    await manage(host, "Next place")
    third, second = (message.text for message in sim.messages()[-2:])
    assert "2nd place" in second and "Corrected" not in third + second


async def test_a_dealt_bottles_name_is_fixed_once_its_place_is_shown(sim):
    host, ann = await start(sim), sim.join("Bea")
    await bring(ann, "Pils\nSour\nAle")
    await manage(host, "Choose who pours")
    await host.submit(pourer=[ann.actor])
    await seat(sim)
    await manage(host, "Reveal one by one")
    place = await name_newest_place(host, "Fix the name", "Helles")
    assert "## Helles" in place and "brought by Bea" in place
    await manage(host, "Name the samples")
    assert host.prefilled["name"] == "1: Helles\n2: (hidden)\n3: (hidden)"


async def test_a_glass_given_the_wrong_bottles_name_leaves_that_bottle_alone(sim):
    host = await start(sim)
    await bring(sim.join("Bea"), "Pils", price="1")
    await bring(sim.join("Kim"), "Stout", price="3")
    await seat(sim)
    await manage(host, "Reveal one by one")
    for button, bottle in (("Name it", "Stout · Kim"), ("Fix the name", "Pils · Bea")):
        await host.tap(button, on=sim.messages()[-1])
        await host.pick(bottle)
    assert "price 1 · brought by Bea\n" in sim.messages()[-1].text
    await host.tap("Fix the name", "Another name", on=sim.messages()[-1])
    await host.submit(name="House lager")
    assert "brought by" not in (place := sim.messages()[-1].text) and "price" not in place
    await manage(host, "Show the rest")
    for winner in ("stout", "Stoutt"):
        await name_samples(host, ["House lager", "Pils", winner])
        assert "Brought the winner: Kim" in results(sim)[-1].text


async def test_old_forms_undo_nothing(sim):
    host, ann, manager = await start(sim), sim.join("Ann"), sim.join("Manager", manager=True)
    await ann.command("tasting bring")
    old = ann.form
    await bring(ann, "Pils")
    ann.form = old
    assert "changed since you opened" in (await ann.submit(name="Stout")).text

    await manage(host, "Options")
    await host.pick("Guess the prices")
    await open_pad(ann)
    await ann.tap("Guess")
    old = ann.form
    await ann.tap("Guess")
    await ann.submit(prices="1\n2\n3")
    ann.form = old
    assert "changed since you opened" in (await ann.submit()).text

    for phone in (host, manager):
        await manage(phone, "Options", "Closing time")
    await host.submit(when="1h", reveal=True)
    assert "the reveal follows" in (await manager.submit(when="2h", reveal=False)).text
    assert "the reveal follows" in board(sim).text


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
    assert "Best guesser: Host, 20 of 30" in (await reveal(host)).text
