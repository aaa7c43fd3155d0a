"""Sharing a tasting's glasses out among named flights, and adding a flight."""

from collections.abc import Sequence
from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.reveal import results
from blindpour.storage.tasting import flight_names, flights, lists, samples, seats
from blindpour.storage.tasting.flight_names import Name, Stock
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.tasters import Member


class Share(Struct, frozen=True):
    """What one flight gets. The count includes voided glasses."""

    name: Name
    glasses: int


def evenly(glasses: int, names: Sequence[Name]) -> list[Share]:
    each, spare = divmod(glasses, len(names))
    return [Share(name, each + (place < spare)) for place, name in enumerate(names)]


def shares(db: Connection, host: Member, flight_id: int) -> list[Share]:
    """The split as it stands."""
    siblings = flights.of_tasting(db, flights.hosted(db, host, flight_id).tasting_id)
    return [Share(flight.stored_name or "", len(samples.by_glass(db, flight))) for flight in siblings]


def add_flight(db: Connection, like: Flight, name: Name) -> Flight:
    """Add a planned flight without glasses, with the scoresheet and the pourers of `like`."""
    siblings = flights.of_tasting(db, like.tasting_id)
    if len(siblings) >= limits.FLIGHTS:
        raise Unchanged(_("A tasting has {most} flights at most.", most=limits.FLIGHTS))
    flight_id = rows.insert(
        db,
        "flights",
        tasting_id=like.tasting_id,
        **flight_names.columns(name),
        state="planned",
        questions=rows.to_json([question for question in like.game if question.kind != "bottle"]),
        plan=like.plan,
        share=like.share,
        pourer_id=like.pourer_id,
        bagger_id=like.bagger_id,
        **flights.scoresheet_columns(like.scoresheet),
    )
    return flights.get(db, like.server_id, flight_id)


def split(db: Connection, host: Member, flight_id: int, wanted: list[Share]) -> list[Flight]:
    """Deal the glasses, in their order, to these flights, and return them. New ones are planned.

    A glass takes its scores along. Glasses are added or, while blank, taken away to match the total.
    """
    first = flights.hosted(db, host, flight_id)
    if first.channel_id is None:
        raise Refusal(_("An imported tasting keeps the flights of its file."))
    first.require_room_for(Option.FLIGHTS)
    existing = flights.of_tasting(db, first.tasting_id)
    wanted = _understood(wanted, existing)
    _check(wanted)
    if not any(flight.state in flights.UNFINISHED for flight in existing) and len(wanted) != len(existing):
        raise Unchanged(_("This tasting is over, so its flights can only be renamed."))
    sizes = [len(samples.by_glass(db, flight)) for flight in existing]
    if any(flight.is_final for flight in existing) and sizes != [share.glasses for share in wanted]:
        raise Unchanged(_("A final has been poured, so the flights can only be renamed."))
    glasses = [(flight, sample) for flight in existing for sample in samples.by_glass(db, flight).values()]
    targets = existing[: len(wanted)]
    targets += [add_flight(db, existing[-1], share.name) for share in wanted[len(targets) :]]
    places = [
        flight for flight, share in zip(targets, wanted, strict=True) for _glass in range(share.glasses)
    ]
    for (source, sample), target in zip(glasses, places, strict=False):
        if source.id != target.id:
            _move(db, sample, source, target)
    for source, sample in glasses[len(places) :]:
        _take_away(db, sample, source)
    for target in places[len(glasses) :]:
        _require_unrevealed(target)
        samples.append(db, target)
    for flight in existing[len(wanted) :]:
        remove(db, flight)
    settled = [
        _settle(db, flight, share, is_alone=len(wanted) == 1)
        for flight, share in zip(targets, wanted, strict=True)
    ]
    if len(wanted) != len(existing):
        results.redraw_revealed(db, settled[0])
    return settled


def _understood(wanted: list[Share], existing: list[Flight]) -> list[Share]:
    """Tidy the typed names. One that the form showed, such as "Flight 2" in any language, stays as it is."""
    shown = [name for flight in existing if (name := flight.stored_name)]
    found = []
    for share in wanted:
        name = share.name
        if not isinstance(name, Stock):
            name = flight_names.read(limits.tidy(name, limits.DETAIL) or "", shown)
        found.append(Share(name, share.glasses))
    return found


def _check(wanted: list[Share]) -> None:
    if not 1 <= len(wanted) <= limits.FLIGHTS:
        raise Unchanged(
            _("A tasting has 1 to {most} flights, not {number}.", most=limits.FLIGHTS, number=len(wanted))
        )
    if not all(1 <= share.glasses <= limits.GLASSES for share in wanted):
        raise Unchanged(_("A flight has 1 to {most} glasses.", most=limits.GLASSES))
    if (total := sum(share.glasses for share in wanted)) > limits.ALL_GLASSES:
        raise Unchanged(
            _(
                "A tasting has {most} glasses at most, not {total}.",
                most=limits.ALL_GLASSES,
                total=total,
            )
        )
    if not flight_names.are_distinct([share.name for share in wanted]):
        raise Unchanged(_("Each flight needs a name of its own."))


def _require_unrevealed(flight: Flight) -> None:
    if flight.revision or flight.state == "cancelled":
        raise Unchanged(_("A flight that has been revealed or cancelled keeps its glasses, and its line."))


def _move(db: Connection, sample: Sample, source: Flight, target: Flight) -> None:
    _require_unrevealed(source)
    _require_unrevealed(target)
    if sample.in_lineup:
        raise Unchanged(
            _(
                "Glass {glass} is in a published line-up, and moving it would help to tell what it is.",
                glass=sample.glass,
            )
        )
    if lists.by_seat(db, source) or lists.by_seat(db, target):
        raise Unchanged(
            _(
                "People have their lists, so no glass can change flights. Turn the plan off first, "
                "under **Who tastes what**, and erase any names on paper that have a list."
            )
        )
    if not source.has_scores and (samples.any_scored(db, source) or samples.any_scored(db, target)):
        raise Unchanged(_("People have started ranking, so no glass can change flights."))
    if source.scoresheet != target.scoresheet and samples.is_entered(db, sample):
        raise Unchanged(_("Glass {glass} has scores on another scoresheet.", glass=sample.glass))
    seats.carry_over(db, source, target)
    db.execute("PRAGMA defer_foreign_keys = ON")  # marks follow their servings
    for table in ("servings", "marks"):
        db.execute(
            f"""UPDATE {table} SET seat_id = (
                    SELECT new.id FROM seats AS old JOIN seats AS new USING (taster_id)
                    WHERE old.id = seat_id AND new.flight_id = ?
                ) WHERE sample_id = ?""",
            (target.id, sample.id),
        )
    rows.update(db, "samples", sample.id, flight_id=target.id)


def _take_away(db: Connection, sample: Sample, source: Flight) -> None:
    if source.revision or not samples.is_spare(db, sample):
        raise Unchanged(_("That leaves no flight for glass {glass}, which is in use.", glass=sample.glass))
    samples.remove(db, sample)


def remove(db: Connection, flight: Flight) -> None:
    """Delete a flight that has no glasses left."""
    db.execute("DELETE FROM flights WHERE id = ?", (flight.id,))


def _settle(db: Connection, flight: Flight, share: Share, is_alone: bool) -> Flight:
    if not samples.poured(db, flight):
        raise Unchanged(_("That would make a flight of voided glasses only."))
    name = None if is_alone else share.name
    if not is_alone and not name:
        raise Unchanged(_("Each flight needs a name of its own."))
    is_scored = flight.state == "planned" and samples.any_scored(db, flight)
    state = "open" if is_scored else flight.state
    if state == "open" and not flight.revision:
        seats.mark_knowers(db, flight)
    if name != flight.stored_name:  # which its result and notices show
        flight = results.mark_unposted(db, flight)
    return flights.change(
        db, flight, state=state, planned_glasses=share.glasses, **flight_names.columns(name)
    )
