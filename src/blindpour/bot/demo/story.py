"""A made-up tasting, played through the real bot."""

from collections.abc import Callable

from blindpour.bot.demo.simulator import Phone, Seen, Simulator

TITLE = "Autumn beers"
BEERS = [
    "Harbour Pale Ale",
    "Corner Shop Lager",
    "Midnight Stout",
    "Amber Bock",
    "Raspberry Sour",
    "Abbey Tripel",
]
FRIENDS: dict[str, list[float | None]] = {
    "Ada": [3.5, 2, 4.5, 3, 4.5, 4],
    "Bruno": [2.5, 1, 3.5, 2, 1.5, 3],
    "Chidi": [4, 3, 5, 4, 5, 4.5],
    "Dana": [3.5, 1.5, None, 3, 2, 4],
    "Emil": [3, 2, 4.5, 3.5, 4, 3.5],
    "Farah": [3.5, 2.5, 5, 3, 2.5, 4],
}

Narrator = Callable[[str, Seen], None]


async def set_the_table(simulator: Simulator, host: Phone, narrate: Narrator) -> list[Phone]:
    """Play the tasting up to its reveal, and return the friends' phones."""
    board = await host.command("tasting start", title=TITLE, samples=len(BEERS))
    narrate(f"{host.actor.name} types /tasting start", board)
    await host.tap("Host", "Name the samples", on=board)
    narrate(f"{host.actor.name} taps Host and names the samples", await host.submit(name="\n".join(BEERS)))
    phones = [simulator.join(name) for name in FRIENDS]
    for phone, scores in zip(phones, FRIENDS.values(), strict=True):
        await phone.tap("Score", on=board)
        for glass, score in enumerate(scores, start=1):
            key = "Skip" if score is None else f"{score:g}"
            pad = await phone.tap(key)
            if phone is phones[0] and glass == 1:
                narrate(f"{phone.actor.name} taps Score, then {key}", pad)
    narrate("The others score too, and the board keeps up", simulator.messages()[0])
    return phones


async def play(simulator: Simulator, narrate: Narrator) -> dict[str, bytes]:
    """Play the whole tasting, and return its charts by file name."""
    host = simulator.join("Host")
    first, *_ = await set_the_table(simulator, host, narrate)
    await host.command("reveal")
    result = simulator.messages()[-1]
    narrate("Host types /reveal", result)
    card = await first.tap("My card", on=result)
    narrate(f"{first.actor.name} taps My card", card)
    return result.files | card.files
