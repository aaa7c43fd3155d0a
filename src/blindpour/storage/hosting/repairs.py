"""Changes that a host can make before or after the reveal. None deletes a score."""

from sqlite3 import Connection
from typing import Literal

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.reveal import corrections, notices, results
from blindpour.storage.tasting import bottles, flights, samples, seats, tasters, tastings
from blindpour.storage.tasting.flights import Flight, State
from blindpour.storage.tasting.samples import Contents, Field, Hidden
from blindpour.storage.tasting.tasters import Member

_REPAIRABLE: tuple[State, ...] = ("planned", "open", "closed", "revealed")

Outcome = Literal["unchanged", "saved", "corrected"]  # a correction is announced in the channel


def describe(
    db: Connection, host: Member, flight_id: int, contents: Contents, shown: str | None = None
) -> Outcome:
    """Set the names, styles, origins or prices that differ. Glasses that are absent or `Hidden` keep theirs.

    `shown` is the fingerprint of what the form held when it was opened, if it held anything.
    """
    flight = flights.hosted(db, host, flight_id, *_REPAIRABLE, "showing")
    seen = samples.contents_seen_by(db, host, flight_id)
    if shown == samples.fingerprint(contents) or not (changes := _changes(db, flight, seen, contents)):
        return "unchanged"
    if shown and shown != samples.fingerprint({field: seen[field] for field in contents}):
        raise Refusal("These lines have changed since you opened the form. Open it again: nothing was saved.")
    host_id = tasters.enrol(db, host)
    before, standing = samples.of(db, flight), corrections.standing(db, flight)
    for field, glass in changes:
        samples.write(db, flight, glass, field, contents[field][glass], host_id)
    if "name" in contents and flight.state != "revealed":
        seats.take(db, flight, host_id)
    if flight.state == "open":
        seats.mark_knowers(db, flight)
    samples.follow_respellings(db, flight, before)
    bottles.follow_names(db, flight, before)
    return "corrected" if corrections.revise(db, flight, standing) else "saved"


def _changes(db: Connection, flight: Flight, seen: Contents, contents: Contents) -> list[tuple[Field, int]]:
    changes = []
    for field, values in contents.items():
        for glass, value in values.items():
            old = seen[field][samples.get(db, flight, glass).glass]
            # Nobody may wipe out what they cannot see, and so could not type again.
            if value in (old, Hidden()) or (old == Hidden() and value is None):
                continue
            if old == Hidden() and field == "name":
                raise Refusal(f"Someone else named glass {glass}. You can change that after the reveal.")
            changes.append((field, glass))
    return changes


def swap_contents(db: Connection, host: Member, flight_id: int, glass: int, other: int, request: int) -> None:
    """For two bottles poured the wrong way round: scores stay with the glasses. A request acts once."""
    flight = flights.hosted(db, host, flight_id, *_REPAIRABLE)
    if flight.last_swap == request:
        return
    standing = corrections.standing(db, flight)
    first, second = samples.get(db, flight, glass), samples.get(db, flight, other)
    for source, target in ((first, second), (second, first)):
        contents = {
            column: getattr(source, column)
            for column in (*samples.FIELDS, "typed_by", "known_to", "bag", "in_lineup")
        }
        rows.update(db, "samples", target.id, **contents)
    corrections.revise(db, flights.change(db, flight, last_swap=request), standing)


def void(db: Connection, host: Member, flight_id: int, glass: int, voided: bool) -> None:
    flight = flights.hosted(db, host, flight_id, *_REPAIRABLE)
    standing = corrections.standing(db, flight)
    rows.update(db, "samples", samples.get(db, flight, glass).id, voided=voided)
    if not samples.poured(db, flight):
        raise Refusal("That is the last glass. To end the tasting, cancel it.")
    corrections.revise(db, flight, standing)


def excludable(flight: Flight, table: list[seats.Seat]) -> list[seats.Seat]:
    """An anonymous taster is left out by pseudonym only: by name, two results would unmask them."""
    return [seat for seat in table if seat.alias or ((seat.done or seat.excluded) and not flight.anonymous)]


def exclude(db: Connection, host: Member, flight_id: int, taster: int, excluded: bool) -> None:
    """`taster` is an alias in an anonymous flight, and else a taster's id, which is never reused."""
    flight = flights.hosted(db, host, flight_id, *_REPAIRABLE)
    for seat in excludable(flight, seats.of(db, flight)):
        if taster == (seat.alias if flight.anonymous else seat.taster_id):
            standing = corrections.standing(db, flight)
            rows.update(db, "seats", seat.id, excluded=excluded)
            corrections.revise(db, flight, standing)
            return
    raise Refusal("That taster is not at this table.")


def retitle(db: Connection, host: Member, flight_id: int, title: str, category: str) -> None:
    flight = flights.hosted(db, host, flight_id, *_REPAIRABLE)
    tidied = tastings.tidy_category(category)
    flight = tastings.change(db, flight, title=tastings.tidy_title(title), category=tidied)
    if notices.of(db, flight):  # they name the title too
        flight = results.mark_unposted(db, flight)
    results.revise(db, flight)


def file_under(db: Connection, host: Member, flight_id: int, category: str | None) -> None:
    tastings.change(db, flights.hosted(db, host, flight_id), category=category)
