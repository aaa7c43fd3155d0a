"""A host's repairs, in the database and in the model."""

import copy

from blindpour.storage.hosting import naming, repairs
from blindpour.storage.reveal import results
from blindpour.storage.tasting import flights, samples, seats
from tests.storage.evenings.club import REPAIRABLE
from tests.storage.evenings.model import Glass


def _repair(club, who, evening, valid, change, operation, *arguments, states=REPAIRABLE):
    """No repair may leave a tasting without a glass, or a result without a score."""
    allowed = valid and club.hosts(who, evening, *states)
    if allowed:
        change(after := copy.deepcopy(evening))
        allowed = after.poured and (after.counted() or after.state != "revealed")
    if club.attempt(allowed, operation, who, evening.id, *arguments):
        change(evening)
        evening.repaired()
    # A correction is announced by a revision, even where the figures stay.
    stored = flights.get(club.db, evening.server, evening.id)
    if stored.revision > len(evening.revisions):
        assert allowed and results.latest(club.db, stored).correction
        evening.revisions.append(evening.table())


def act_add_glass(club, who, evening, dice):
    glass = len(evening.glasses) + 1
    if club.attempt(club.hosts(who, evening, "open"), samples.add, who, evening.id, glass):
        evening.glasses[glass], evening.planned = Glass(), glass


def act_name(club, who, evening, dice):
    glass = evening.some_glass(dice)
    # The same name twice makes one drink of two glasses.
    name = dice.choice([None, f"drink-{next(club.serial)}", *[f"drink-{evening.id}000"] * 2])

    def change(it):
        old, is_public = it.glasses[glass], it.is_public(glass)
        if name != old.name and (name or is_public or old.author == club.id_of(who)):
            it.name(glass, name, club.id_of(who))

    valid, flight = glass in evening.glasses, {"name": {glass: name}}
    if valid and name and evening.glasses[glass].name and not evening.is_public(glass):
        valid = evening.glasses[glass].author == club.id_of(who) is not None
    _repair(club, who, evening, valid, change, naming.describe, flight, states=(*REPAIRABLE, "showing"))


def act_swap_names(club, who, evening, dice):
    first, second = evening.some_glass(dice), evening.some_glass(dice)

    def change(it):
        it.glasses[first], it.glasses[second] = it.glasses[second], it.glasses[first]

    valid = {first, second} <= evening.glasses.keys()
    _repair(club, who, evening, valid, change, naming.swap, first, second, next(club.serial))


def act_void(club, who, evening, dice):
    glass = evening.some_glass(dice)

    def change(it):
        it.voided ^= {glass}

    _repair(
        club, who, evening, glass in evening.glasses, change, repairs.void, glass, glass in evening.poured
    )


def act_exclude(club, who, evening, dice):
    if not (table := seats.at_table(club.db, flights.get(club.db, evening.server, evening.id))):
        return
    seat = dice.choice(table)
    known = evening.numbered | (set() if evening.anonymous else evening.active | evening.excluded)

    def change(it):
        it.excluded ^= {seat.taster_id}

    key = (seat.alias or 0) if evening.anonymous else seat.taster_id
    out = seat.taster_id not in evening.excluded
    _repair(club, who, evening, seat.taster_id in known, change, repairs.exclude, key, out)
