"""A brewer's triangle test, from dealing the cups to its export."""

import re

from tests.evening import board, manage, name_samples, open_pad, start
from tests.walk.round_trip import round_trip_faults


def cups_of(listing, name):
    """Each code's glass, from the pouring list."""
    return dict(re.findall(r"`(\d+)`\sfrom\s\*\*(\d)", listing.split(f"{name}\n")[1].splitlines()[0]))


def odd_first(cups):
    return sorted(cups, key=lambda code: list(cups.values()).count(cups[code]))


async def revealed(host):
    await host.command("reveal")
    await host.tap("Reveal anyway")
    return host.simulator.messages()[-1]


async def test_a_triangle_test(sim):
    host = sim.join("Host", manager=True)
    refused = await host.command("tasting start", title="x", samples=5, format="triangle")
    assert "compares two drinks" in refused.text
    await start(sim, samples=2, title="Dry hop", format="triangle", host=host)
    await name_samples(host, ["Hopped warm", "Hopped cold"])
    assert "5 of 6, 8 of 12, 11 of 20, 15 of 30" in (await manage(host, "Pouring list")).text
    assert "Reveal one by one" not in (await manage(host)).buttons
    assert "Void a glass" not in (await manage(host, "Glasses")).buttons
    assert "which its host provides" in (await host.command("tasting bring")).text

    phones = {name: sim.join(name) for name in ("Ann", "Ben", "Cleo", "Dev", "Eli")}
    for phone in phones.values():
        await open_pad(phone)
        await phone.tap("Get my cups")
    eli = phones["Eli"]
    await eli.tap("More", "Add a guest")
    await eli.submit(name="Gran")
    await eli.tap("Get Gran's cups")
    assert "Only the host" in (await phones["Ann"].tap("Pouring list", on=board(sim))).text
    listing = (await manage(host, "Pouring list", "I pour: show the list")).text
    cups = {name: cups_of(listing, name) for name in (*phones, "Gran")}
    assert len({tuple(own.values()) for own in cups.values()}) == 6 and "5 must be right" in listing
    await open_pad(host)
    assert "you cannot pick" in (await host.tap("Get my cups")).text

    await eli.tap(odd_first(cups["Gran"])[1], "The odd one", "Pass to Eli", odd_first(cups["Eli"])[0])
    for name in ("Ann", "Ben", "Cleo", "Dev"):
        odd, other, _ = odd_first(cups[name])
        await open_pad(phones[name])
        await phones[name].tap(other, odd, "The odd one" if cups[name][odd] == "1" else "The other two", odd)
    await sim.skip(10)
    assert "6 of 6 tasters finished" in board(sim).text

    result = await revealed(host)
    assert "They taste different" in result.text and "**5 of 6** found the odd one" in result.text
    assert "about 2.0" in result.text and "p = 0.018" in result.text
    assert "About 75% of such tasters" in result.text and "from 13% to 99%" in result.text
    assert "4 preferred **Hopped warm** and 0 preferred" in result.text
    assert "You found the odd one" in (await eli.tap("My card", on=result)).text
    assert "one of the pair" in (await eli.tap("Gran's card")).text
    assert "Reopen scoring" not in (await manage(host)).buttons
    assert "Triangle test" in (await host.command("history")).text
    assert "needs scores" in (await host.command("leaderboard")).text
    assert await round_trip_faults(sim, host) == []

    await manage(host, "People", "Leave out")
    await host.pick("Leave out Ann")
    revised = sim.messages()[-1].text
    assert "**4 of 5**" in revised and "A taster was left out" in revised
