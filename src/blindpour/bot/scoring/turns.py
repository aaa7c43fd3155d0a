"""Whose turn it is on a phone, and at which glass."""

from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import Turn


def _open_turns(pad: Pad) -> list[Turn]:
    """Glass by glass, because a table tastes the same glass together."""
    people = [person for person in pad.people if person.has_begun or not person.only_lends]
    return [
        Turn(pad.flight.id, person.guest, glass)
        for glass in pad.glasses
        for person in people
        if not person.entries[glass].done
    ]


def first_turn(pad: Pad, guest: int | None = None) -> Turn | None:
    return next((turn for turn in _open_turns(pad) if guest in (None, turn.guest)), None)


def turn_after(pad: Pad, last: Turn) -> Turn | None:
    """Onwards from the last glass, and then back to any that were passed over."""
    return min(_open_turns(pad), key=lambda turn: turn.glass < last.glass, default=None)
