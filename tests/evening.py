"""Shortcuts through an evening on the simulator, taken by the same taps as people's."""

import re

_BOARD = re.compile("Scores from|^Ranking: |^Triangle test: ", re.MULTILINE)

NAMES = ["Zwickel Pils", "Amber Ale", "Midnight Stout"]
SCORES = {"Ann": [2, 3, 5], "Ben": [1.5, 3, 4.5], "Cleo": [2, 3.5, 5], "Dev": [1, 2.5, 4]}


def board(sim, channel=None):
    return [message for message in sim.messages(channel) if _BOARD.search(message.text)][-1]


def results(sim, channel=None):
    return [message for message in sim.messages(channel) if re.search("-# (Ranked by|Its) ", message.text)]


def winners(result):
    """The names that have a gold medal."""
    return [line.split("**")[1] for line in result.text.splitlines() if line.startswith("🥇")]


async def figures(phone, result):
    """The text behind a result's Figures button."""
    return (await phone.tap("Figures", on=result)).text.replace("\u00a0", " ")


async def start(sim, samples=3, title="Friday beers", host=None, **options):
    host = host or sim.join("Host")
    await host.command("tasting start", title=title, samples=samples, **options)
    return host


async def open_pad(phone):
    return await phone.tap("Score", on=board(phone.simulator, phone.channel))


async def score(phone, scores):
    """None skips a glass."""
    await open_pad(phone)
    return await phone.tap(*("Skip" if value is None else f"{value:g}" for value in scores))


async def seat(sim, scores=SCORES):
    phones = {name: sim.join(name) for name in scores}
    for name, phone in phones.items():
        await score(phone, scores[name])
    return phones


async def manage(host, *taps):
    await host.command("tasting manage")
    return await host.tap(*taps)


async def name_samples(host, names=NAMES):
    await manage(host, "Name the samples")
    if not host.form:  # as some bottles were brought
        await host.tap("Type names")
    return await host.submit(name="\n".join(names))


async def pick_bottles(host, *bottles):
    """Pick a brought bottle for each glass in turn, by the start of its label. None skips a glass."""
    if "Show the list" in (await manage(host, "Name the samples", "Pick the bottles")).buttons:
        await host.tap("Show the list")
    for bottle in bottles:
        offered = [label for label in host.screen.options if bottle and label.startswith(bottle)]
        await (host.pick(offered[0]) if bottle else host.tap("Next glass"))
    return host.screen


async def reveal(host):
    if "Reveal anyway" in (await host.command("reveal")).buttons:
        await host.tap("Reveal anyway")
    return results(host.simulator, host.channel)[-1]


async def play(sim, scores=SCORES, names=NAMES, **options):
    """A whole tasting. Returns the host's phone and the tasters' by name."""
    host = await start(sim, samples=len(names), **options)
    await name_samples(host, names)
    phones = await seat(sim, scores)
    await reveal(host)
    return host, phones
