"""Changes that a host can make before or after the reveal. None deletes a score."""

from sqlite3 import Connection
from typing import Literal

from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.reveal import corrections, notices, results
from blindpour.storage.scoring import locks
from blindpour.storage.tasting import (
    bottles,
    bringers,
    flights,
    forms,
    lists,
    repours,
    samples,
    seats,
    tasters,
    tastings,
)
from blindpour.storage.tasting.flights import Flight, State
from blindpour.storage.tasting.forms import Contents, Hidden, LinesChanged
from blindpour.storage.tasting.samples import Field, Sample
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
    seen = forms.contents_seen_by(db, host, flight_id)
    if shown == forms.fingerprint(contents) or not (changes := _changes(seen, contents)):
        return "unchanged"
    if shown and shown != forms.fingerprint({field: seen[field] for field in contents}):
        raise LinesChanged
    host_id = tasters.enrol(db, host)
    changed = {glass for _, glass in changes}
    touched = [each for each in forms.in_one_form(db, flight) if changed & samples.of(db, each).keys()]
    before = samples.of_tasting(db, flight)
    standings = [corrections.standing(db, each) for each in touched]
    for field, glass in changes:
        samples.write(
            db, flights.with_glass(db, flight, glass), glass, field, contents[field][glass], host_id
        )
    for each in touched:
        if "name" in contents and each.state != "revealed":
            seats.take(db, each, host_id)
        if each.state == "open":
            seats.mark_knowers(db, each)
        samples.follow_respellings(db, each, before)
    bottles.follow_names(db, flight, before)
    corrected = [corrections.revise(db, each, was) for each, was in zip(touched, standings, strict=True)]
    corrections.follow_in_final(db, flight)
    return "corrected" if any(corrected) else "saved"


def _changes(seen: Contents, contents: Contents) -> list[tuple[Field, int]]:
    changes = []
    for field, values in contents.items():
        for glass, value in values.items():
            if glass not in seen[field]:
                raise Refusal(f"There is no glass {glass} here. Nothing was changed.")
            old = seen[field][glass]
            # Nobody may wipe out what they cannot see, and so could not type again.
            if value in (old, Hidden()) or (old == Hidden() and value is None):
                continue
            if old == Hidden() and field == "name":
                raise Refusal(f"Someone else named glass {glass}. You can change that after the reveal.")
            changes.append((field, glass))
    return changes


def swap_contents(db: Connection, host: Member, flight_id: int, glass: int, other: int, request: int) -> None:
    """Swap what is in two glasses, which keep their scores. The same request swaps only once."""
    flight = flights.hosted(db, host, flight_id, *_REPAIRABLE)
    if flight.last_swap == request:
        return
    homes = [flights.with_glass(db, flight, number) for number in (glass, other)]
    first, second = samples.get(db, homes[0], glass), samples.get(db, homes[1], other)
    _check_locks(db, host, list(zip(homes, (first, second), strict=True)))
    columns = [*samples.FIELDS, "typed_by", "known_to", "answers", "bag"]
    if homes[0].id == homes[1].id:
        homes.pop()
        columns += ["in_lineup", "repours"]
    elif any(home.is_final for home in homes):
        raise Refusal("A final's glass can swap only with another of the final. Nothing was changed.")
    else:
        _check_swap_between(db, host, list(zip(homes, (first, second), strict=True)))
    standings = [corrections.standing(db, home) for home in homes]
    for source, target in ((first, second), (second, first)):
        rows.update(db, "samples", target.id, **{column: getattr(source, column) for column in columns})
    bringers.swap_entrants(db, first, second)
    flights.change(db, flight, last_swap=request)
    for home, standing in zip(homes, standings, strict=True):
        home.require(*_REPAIRABLE)
        if len(homes) > 1 and home.state == "open" and not home.revision:
            seats.mark_knowers(db, home)
        corrections.revise(db, home, standing)
    repours.follow_bottles(db, flight, first, second)
    corrections.follow_in_final(db, flight)


def _check_locks(db: Connection, host: Member, glasses: list[tuple[Flight, Sample]]) -> None:
    """Refuse a swap that would show a secret glass to those who have locked the other."""
    for (home, sample), (_, place) in (glasses, glasses[::-1]):
        is_theirs = sample.authors.get("name", 0) == tasters.find(db, host)
        if home.state != "revealed" and not (sample.is_blank or is_theirs) and locks.any_locked(db, place):
            raise Refusal(
                f"That would show glass {sample.glass} to those who have locked glass {place.glass}. "
                "Swap them once both are revealed."
            )


def _check_swap_between(db: Connection, host: Member, glasses: list[tuple[Flight, Sample]]) -> None:
    """Refuse a swap that would publish, in a result or a line-up, a name that someone else typed."""
    for (home, sample), (target, place) in (glasses, glasses[::-1]):
        is_secret = home.state != "revealed" and not sample.is_blank
        would_show = target.state == "revealed" or place.in_lineup
        if is_secret and would_show and sample.authors.get("name", 0) != tasters.find(db, host):
            raise Refusal(
                f"That would give away what is in glass {sample.glass}. Swap them once both are revealed."
            )


def void(db: Connection, host: Member, flight_id: int, glass: int, voided: bool) -> None:
    flight = flights.hosted(db, host, flight_id, *_REPAIRABLE)
    flight.refuse_if_triangle("glass to spare")
    standing = corrections.standing(db, flight)
    rows.update(db, "samples", samples.get(db, flight, glass).id, voided=voided)
    if not samples.poured(db, flight):
        raise Refusal(f"That is the last glass. To end the {flight.noun}, cancel it.")
    if not voided and flight.state in ("planned", "open"):
        lists.serve_late_glass(db, flight, glass)
    corrections.revise(db, flight, standing)


def excludable(flight: Flight, table: list[seats.Seat]) -> list[seats.Seat]:
    """The seats that a host can leave out.

    An anonymous taster is left out by pseudonym only: by name, two results would unmask them.
    """
    return [seat for seat in table if seat.alias or ((seat.done or seat.excluded) and not flight.anonymous)]


def exclude(db: Connection, host: Member, flight_id: int, taster: int, excluded: bool) -> None:
    """Set a taster's scores aside, or count them again.

    `taster` is an alias in an anonymous flight, and else a taster's id, which is never reused.
    """
    flight = flights.hosted(db, host, flight_id, *_REPAIRABLE)
    for seat in excludable(flight, seats.of(db, flight)):
        if taster == (seat.alias if flight.anonymous else seat.taster_id):
            # Following a pseudonym into the other flights would show which are the same person's.
            for each in [flight] if flight.anonymous else flights.of_tasting(db, flight.tasting_id):
                _set_excluded(db, each, seat.taster_id, excluded)
            return
    raise Refusal("That taster is not at this table.")


def _set_excluded(db: Connection, flight: Flight, taster_id: int, excluded: bool) -> None:
    for seat in seats.of(db, flight):
        if seat.taster_id == taster_id and seat.excluded != excluded:
            flight.require(*_REPAIRABLE, "cancelled")
            standing = corrections.standing(db, flight) if seat.done else None
            rows.update(db, "seats", seat.id, excluded=excluded)
            corrections.revise(db, flight, standing)


def retitle(db: Connection, host: Member, flight_id: int, title: str, category: str) -> None:
    flight = flights.hosted(db, host, flight_id, *_REPAIRABLE)
    tidied = tastings.tidy_category(category)
    flight = tastings.change(db, flight, title=tastings.tidy_title(title), category=tidied)
    for each in flights.of_tasting(db, flight.tasting_id):
        has_notices = bool(notices.of(db, each))  # they name the title too
        results.revise(db, results.mark_unposted(db, each) if has_notices else each)


def file_under(db: Connection, host: Member, flight_id: int, category: str | None) -> None:
    tastings.change(db, flights.hosted(db, host, flight_id), category=category)
