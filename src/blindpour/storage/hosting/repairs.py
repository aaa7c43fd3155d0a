"""Changes that a host can make before or after the reveal. None deletes a score."""

from sqlite3 import Connection
from typing import Literal

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.reveal import corrections, results
from blindpour.storage.tasting import bottles, samples, seats, tasters, tastings
from blindpour.storage.tasting.samples import Field, Flight, Hidden
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.tastings import State, Tasting

_REPAIRABLE: tuple[State, ...] = ("open", "closed", "revealed")

Outcome = Literal["unchanged", "saved", "corrected"]  # a correction is announced in the channel


def describe(
    db: Connection, host: Member, tasting_id: int, flight: Flight, shown: str | None = None
) -> Outcome:
    """Set the names, styles, origins or prices that differ. Glasses that are absent or `Hidden` keep theirs.

    `shown` is the fingerprint of what the form held when it was opened, if it held anything.
    """
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE, "showing")
    host_id = tasters.enrol(db, host)
    seen = samples.flight_seen_by(db, host, tasting_id)
    if shown == samples.fingerprint(flight) or not (changes := _changes(db, tasting, seen, flight)):
        return "unchanged"
    if shown and shown != samples.fingerprint({field: seen[field] for field in flight}):
        raise Refusal("These lines have changed since you opened the form. Open it again: nothing was saved.")
    before, standing = samples.of(db, tasting), corrections.standing(db, tasting)
    for field, glass in changes:
        samples.write(db, tasting, glass, field, flight[field][glass], host_id)
    if "name" in flight and tasting.state != "revealed":
        seats.take(db, tasting, host_id)
    if tasting.state == "open":
        seats.mark_knowers(db, tasting)
    samples.follow_respellings(db, tasting, before)
    bottles.follow_names(db, tasting, before)
    return "corrected" if corrections.revise(db, tasting, standing) else "saved"


def _changes(db: Connection, tasting: Tasting, seen: Flight, flight: Flight) -> list[tuple[Field, int]]:
    changes = []
    for field, values in flight.items():
        for glass, value in values.items():
            old = seen[field][samples.get(db, tasting, glass).glass]
            # Nobody may wipe out what they cannot see, and so could not type again.
            if value in (old, Hidden()) or (old == Hidden() and value is None):
                continue
            if old == Hidden() and field == "name":
                raise Refusal(f"Someone else named glass {glass}. You can change that after the reveal.")
            changes.append((field, glass))
    return changes


def swap_contents(
    db: Connection, host: Member, tasting_id: int, glass: int, other: int, request: int
) -> None:
    """For two bottles poured the wrong way round: scores stay with the glasses. A request acts once."""
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE)
    if tasting.last_swap == request:
        return
    standing = corrections.standing(db, tasting)
    first, second = samples.get(db, tasting, glass), samples.get(db, tasting, other)
    for source, target in ((first, second), (second, first)):
        contents = {
            column: getattr(source, column)
            for column in (*samples.FIELDS, "typed_by", "known_to", "bag", "in_lineup")
        }
        rows.update(db, "samples", target.id, **contents)
    corrections.revise(db, tastings.change(db, tasting, last_swap=request), standing)


def void(db: Connection, host: Member, tasting_id: int, glass: int, voided: bool) -> None:
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE)
    standing = corrections.standing(db, tasting)
    rows.update(db, "samples", samples.get(db, tasting, glass).id, voided=voided)
    if not samples.poured(db, tasting):
        raise Refusal("That is the last glass. To end the tasting, cancel it.")
    corrections.revise(db, tasting, standing)


def excludable(tasting: Tasting, table: list[seats.Seat]) -> list[seats.Seat]:
    """An anonymous taster is left out by pseudonym only: by name, two results would unmask them."""
    return [seat for seat in table if seat.alias or ((seat.done or seat.excluded) and not tasting.anonymous)]


def exclude(db: Connection, host: Member, tasting_id: int, taster: int, excluded: bool) -> None:
    """`taster` is an alias in an anonymous tasting, and else a taster's id, which is never reused."""
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE)
    for seat in excludable(tasting, seats.of(db, tasting)):
        if taster == (seat.alias if tasting.anonymous else seat.taster_id):
            standing = corrections.standing(db, tasting)
            rows.update(db, "seats", seat.id, excluded=excluded)
            corrections.revise(db, tasting, standing)
            return
    raise Refusal("That taster is not at this table.")


def retitle(db: Connection, host: Member, tasting_id: int, title: str, category: str) -> None:
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE)
    tidied = tastings.tidy_category(category)
    tasting = tastings.change(db, tasting, title=tastings.tidy_title(title), category=tidied)
    results.revise(db, tasting)
