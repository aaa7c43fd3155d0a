"""Whose turn it is on a phone, and at which glass."""

from blindpour.storage.scoring.marks import Person
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import Turn


def _tasting(pad: Pad) -> list[Person]:
    if pad.flight.plan:  # a lender has a list only if they have asked for it since
        return [person for person in pad.people if person.entries or not person.only_lends]
    return [person for person in pad.people if person.has_begun or not person.only_lends]


def _open_turns(pad: Pad) -> list[Turn]:
    """The turns still to take: everyone's first glass, then everyone's second, as a table keeps one pace."""
    orders = [(person, list(person.entries.values())) for person in _tasting(pad)]
    return [
        Turn(pad.flight.id, person.guest, entries[place].glass)
        for place in range(len(pad.glasses))
        for person, entries in orders
        if place < len(entries) and not (entries[place].done or entries[place].locked)
    ]


def _place(pad: Pad, turn: Turn) -> int:
    """A key that sorts one person's turns in the order of tasting."""
    if not pad.flight.plan:
        return turn.glass
    order = list(pad.person(turn.guest).entries)
    return order.index(turn.glass) if turn.glass in order else 0


def without_list(pad: Pad) -> Person | None:
    """The first on this phone who has yet to ask for their glasses."""
    return next((person for person in _tasting(pad) if person.awaits_list), None)


def first_turn(pad: Pad, guest: int | None = None) -> Turn | None:
    return next((turn for turn in _open_turns(pad) if guest in (None, turn.guest)), None)


def turn_on_return(pad: Pad, holder: int) -> Turn | None:
    """The turn of whoever holds the phone, unless that would put them a glass ahead of someone who waits."""

    def glasses_before(turn: Turn) -> int:
        return list(pad.person(turn.guest).entries).index(turn.glass)

    return min(_open_turns(pad), key=lambda turn: (glasses_before(turn), turn.guest != holder), default=None)


def turn_after(pad: Pad, last: Turn) -> Turn | None:
    """The next turn: onwards from the last glass, and then back to any that were passed over."""
    reached = _place(pad, last)
    return min(_open_turns(pad), key=lambda turn: _place(pad, turn) < reached, default=None)
