"""Revisions of a flight's result: asking for one, storing its figures, and pacing its reveal."""

from functools import lru_cache
from sqlite3 import Connection
from typing import Any, Literal

import msgspec
from msgspec import Struct

from blindpour.inference.dataset import AnyDataset, Dataset
from blindpour.inference.result import Result
from blindpour.languages import N_, _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.reveal import changes
from blindpour.storage.reveal.changes import Change
from blindpour.storage.scoring import kinds
from blindpour.storage.tasting import finalists, flights, items, samples, seats, tastings
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.samples import Pours
from blindpour.storage.tasting.tasters import Member

# "glasses" and "tasters" are found only in results from schema 1.
Reason = Literal["first", "reopened", "glasses", "tasters", "names", "retry", "corrected"]

STILL_COUNTING = N_("The scores are still being counted. Try again in a moment.")


class NoFinalist(Refusal):
    """The heats have voided whatever a final could rank."""


class Revision(Struct, frozen=True):
    number: int
    reason: Reason
    one_by_one: bool
    pours: Pours
    dataset: AnyDataset
    result: Result | None
    changes: str | None = None  # as JSON: see `correction`
    old_correction: str | None = None

    @property
    def correction(self) -> str | None:
        """What a repair changed, in the current language."""
        return changes.worded(self.changes, self.old_correction)

    @property
    def scores(self) -> Dataset | None:
        return self.dataset if isinstance(self.dataset, Dataset) else None

    @property
    def places(self) -> int:
        return len({rating.item for rating in self.dataset.ratings})


@lru_cache(4)
def _decoded(stored: str, kind: type) -> Any:
    """A crowd asks for the same figures. They are kept by their text, so they cannot go stale."""
    return msgspec.json.decode(stored, type=kind)


def latest(db: Connection, flight: Flight) -> Revision:
    """The revision that the flight's row points to. Its figures may still be to come."""
    query = "SELECT * FROM results WHERE flight_id = ? AND revision = ?"
    row = db.execute(query, (flight.id, flight.revision)).fetchone()
    if row is None:
        raise Refusal(_("This tasting has no result yet."))
    return Revision(
        row["revision"],
        row["reason"],
        bool(row["one_by_one"]),
        msgspec.json.decode(row["pours"], type=Pours),
        _decoded(row["dataset"], kinds.marks(db, flight.id, flight.scoresheet).dataset_type),
        _decoded(row["result"], Result) if row["result"] else None,
        row["changes"],
        row["old_correction"],
    )


def read_dataset(db: Connection, flight: Flight) -> tuple[Pours, AnyDataset]:
    """The flight's items, and the scores that count now."""
    pours = samples.pours(samples.by_glass(db, flight).values())
    item_in = {glass: item for item, glasses in pours.items() for glass in glasses}
    return pours, kinds.dataset(db, flight, item_in)


def scores(db: Connection, flight: Flight) -> Dataset:
    """What a scored flight's result is made from. An imported one has no result until it is opened."""
    dataset = latest(db, flight).dataset if flight.revision else read_dataset(db, flight)[1]
    assert isinstance(dataset, Dataset)
    return dataset


def has_ratings(db: Connection, flight: Flight) -> bool:
    """Whether a result would have anything to rank."""
    return bool(read_dataset(db, flight)[1].ratings)


def request(
    db: Connection, flight: Flight, reason: Reason, one_by_one: bool = False, even_unscored: bool = False
) -> Flight:
    """Add a revision of the scores as they stand. Its figures follow with `store`."""
    seats.give_aliases(db, flight)
    pours, dataset = read_dataset(db, flight)
    if flight.state == "revealed" and flight.name and flight.has_scores and not flight.is_final:
        even_unscored = True  # or one flight would block a repair to them all
    if not dataset.ratings and not even_unscored:
        if flight.state == "revealed":
            raise Refusal(_("That would leave no scores to rank."))
        if flight.state == "open":
            raise Refusal(_("There are no scores to rank yet, so the tasting stays open."))
        raise Unchanged(_("There are no scores to rank yet."))
    db.execute(
        """INSERT INTO results (flight_id, revision, reason, one_by_one, pours, dataset)
           VALUES (?, ?, ?, ?, ?, ?)""",
        (flight.id, flight.revision + 1, reason, one_by_one, rows.to_json(pours), rows.to_json(dataset)),
    )
    return flights.change(db, flight, revision=flight.revision + 1)


def mark_unposted(db: Connection, flight: Flight, **columns: object) -> Flight:
    """Change the flight, and leave word for the publisher that its channel is out of date."""
    unposted = flight.unposted + (flight.channel_id is not None)
    if flight.is_final and "cancelled" in (flight.state, columns.get("state")):
        redraw_revealed(db, flight)
    went_on = "state" in columns and goes_on(db, flight)
    flight = flights.change(db, flight, unposted=unposted, **columns)
    if "state" in columns and goes_on(db, flight) != went_on:
        redraw_revealed(db, flight)
    return flight


def goes_on(db: Connection, flight: Flight) -> bool:
    """Whether the tasting has a flight left to score, which its results then lead on to."""
    if not flight.name or flight.is_calendar:
        return False
    return any(other.state in ("planned", "open") for other in flights.of_tasting(db, flight.tasting_id))


def redraw_revealed(db: Connection, flight: Flight) -> None:
    """Redraw the results of the flight's tasting, which say whether it goes on and if a final decides."""
    for other in flights.of_tasting(db, flight.tasting_id):
        if other.state == "revealed":
            mark_unposted(db, other)


def close_and_request(db: Connection, flight: Flight, one_by_one: bool = False) -> Flight:
    """Close scoring and add a revision in one transaction, so each score is counted or refused."""
    if flight.is_final:
        _unveil_final(db, flight)
    tastings.change(db, flight, is_gathering=False)
    one_by_one = one_by_one and flight.allows(Option.ONE_BY_ONE)
    flight = request(db, flight, "reopened" if flight.revision else "first", one_by_one)
    db.execute("UPDATE samples SET shown_as = NULL WHERE flight_id = ?", (flight.id,))
    return mark_unposted(db, flight, state="showing", shown=int(one_by_one), closes_at=None)


def reveal_unscored(db: Connection, day: Flight) -> None:
    """Reveal a calendar's day that has no scores, as the calendar has ended."""
    day = request(db, day, "reopened" if day.revision else "first", even_unscored=True)
    mark_unposted(db, day, state="showing", shown=0, closes_at=None)


def _unveil_final(db: Connection, final: Flight) -> None:
    """Void what the heats have voided, and reveal them too, as the final's names give their leaders away."""
    was_scored = has_ratings(db, final)
    for glass in [] if final.revision else finalists.voided_in_heats(db, final):
        rows.update(db, "samples", samples.get(db, final, glass).id, voided=True)
    if not samples.poured(db, final) or (was_scored and not has_ratings(db, final)):
        raise NoFinalist(_("The final has nothing to rank without the glasses that are voided in the heats."))
    for heat in finalists.heats_among(flights.of_tasting(db, final.tasting_id)):
        if heat.state not in ("open", "closed"):
            continue
        if has_ratings(db, heat):
            close_and_request(db, heat)
        else:  # or the best of show would wait for it for ever
            mark_unposted(db, heat, state="cancelled", closes_at=None)


def store(db: Connection, server_id: int, flight_id: int, revision: int, result: Result) -> None:
    """Write a revision's figures, once. Unless they are shown one by one, that reveals the flight."""
    query = "UPDATE results SET result = ? WHERE flight_id = ? AND revision = ? AND result IS NULL"
    flight = flights.get(db, server_id, flight_id)
    db.execute(query, (rows.to_json(result), flight.id, revision))
    if flight.state == "showing" and flight.revision == revision and not flight.shown:
        _finish(db, flight)
    else:
        _note_shown(db, flight)


def _note_shown(db: Connection, flight: Flight) -> None:
    """Record the first name under which a show has given each of its places so far."""
    if flight.state != "showing" or not (revision := latest(db, flight)).result:
        return
    last_first = [item for item in reversed(revision.result.items) if item.rank]
    query = """UPDATE samples SET shown_as = coalesce(
                   nullif(shown_as, ''), (SELECT name FROM bottles WHERE id = bottle_id), '')
               WHERE flight_id = ? AND glass = ?"""
    for item in last_first[: flight.shown]:
        db.executemany(query, [(flight.id, glass) for glass in revision.pours[item.id]])


def _finish(db: Connection, flight: Flight) -> None:
    revise(db, flights.change(db, flight, state="revealed"))


def revise(db: Connection, flight: Flight) -> bool:
    """Redraw the result in place or, if its input has changed, add a revision and return True."""
    is_outdated = False
    if flight.state == "revealed":
        items.link(db, flight)
        seats.give_aliases(db, flight)
        revision = latest(db, flight)
        if is_outdated := read_dataset(db, flight) != (revision.pours, revision.dataset):
            flight = request(db, flight, "names")
    if flight.state in ("showing", "revealed"):
        _note_shown(db, mark_unposted(db, flight))
    return is_outdated


def correct(db: Connection, flight: Flight, changed: list[Change]) -> None:
    """Replace a revealed result with a revision that tells the channel what has changed.

    It keeps the figures if their input is the same.
    """
    items.link(db, flight)
    former = latest(db, flight)
    flight = mark_unposted(db, request(db, flight, "corrected"))
    revision = latest(db, flight)
    figures = None
    if former.result and (revision.pours, revision.dataset) == (former.pours, former.dataset):
        figures = rows.to_json(former.result)
    query = "UPDATE results SET changes = ?, result = ? WHERE flight_id = ? AND revision = ?"
    db.execute(query, (rows.to_json(changed), figures, flight.id, flight.revision))


def show(db: Connection, host: Member, flight_id: int, places: int) -> None:
    """Go on until this many places are shown. Beyond the winner comes the whole ranking."""
    flight = flights.hosted(db, host, flight_id, "showing")
    revision = latest(db, flight)
    if not revision.one_by_one or revision.result is None:
        raise Refusal(_(STILL_COUNTING))
    if flight.shown + 1 < places <= limits.GLASSES:
        raise Refusal(_("That button is from an earlier show. Tap **Next place** in the channel to go on."))
    if places > revision.places:
        _finish(db, flight)
    elif places > flight.shown:
        _note_shown(db, mark_unposted(db, flight, shown=places))


def replace_fallback(db: Connection, host: Member, flight_id: int, revision: int, result: Result) -> None:
    """Replace a result that had to do without the model, unless it has been revised since."""
    flight = flights.hosted(db, host, flight_id, "revealed")
    if flight.revision == revision:
        flight = mark_unposted(db, request(db, flight, "retry"))
        store(db, flight.server_id, flight.id, flight.revision, result)
