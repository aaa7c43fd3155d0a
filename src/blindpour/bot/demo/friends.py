"""Made-up friends who score whatever is open to them, by tapping their pads as anyone would."""

import random
import re

from discord import ButtonStyle

from blindpour.bot.demo.simulator import Component, Phone, Seen
from blindpour.inference.scale import format_number
from blindpour.storage.tasting.flights import Flight

_NUMBER = re.compile(r"-?[\d.]+(–-?[\d.]+)?")  # a score's key, or a range's
_GLASS = re.compile(r"^## .*?[Gg]lass (\d+)", re.MULTILINE)
_NOT_FOR_FRIENDS = ("Reveal to me", "Next flight")  # blue too, but they score nothing
MOST_TAPS = 1000  # fifty glasses with ten parts of two taps


def _blue_buttons(seen: Seen) -> list[Component]:
    blue = [part for part in seen.components if part.get("style") == ButtonStyle.primary.value]
    return [part for part in blue if part["label"] not in _NOT_FOR_FRIENDS]


def _liking(flight: Flight, glass: str) -> float:
    """How much a friend likes a glass, from 0 to 1. Friends roughly agree."""
    quality = random.Random(f"{flight.tasting_id} {glass}").uniform(0.2, 0.9)
    return min(1, max(0, random.gauss(quality, 0.12)))


async def score(friend: Phone, flight: Flight) -> None:
    """Tap the blue buttons of the pad that is on their screen, until it has none left."""
    for _ in range(MOST_TAPS):
        seen = friend.screen
        if not (labels := [part["label"] for part in _blue_buttons(seen)]):
            return
        glass = _GLASS.search(seen.text)
        liking = _liking(flight, glass[1] if glass else "")
        if keys := [label for label in labels if _NUMBER.fullmatch(label)]:
            await friend.tap(keys[round(liking * (len(keys) - 1))])
        else:  # glasses to rank or to pick from, or the one way on
            await friend.tap(max(labels, key=lambda label: _liking(flight, label.split()[-1])))
        if friend.form:
            points = flight.scale.points
            await friend.submit(score=format_number(points[round(liking * (len(points) - 1))]))
        if friend.screen.components == seen.components:
            return
