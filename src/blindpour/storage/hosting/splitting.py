"""Sharing a tasting's glasses out among named flights, and adding a flight."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.reveal import results
from blindpour.storage.tasting import flights, lists, samples, seats
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.tasters import Member


class Share(Struct, frozen=True):
    """What one flight gets. The count includes voided glasses."""

    name: str
    glasses: int


def evenly(glasses: int, names: list[str]) -> list[Share]:
    each, spare = divmod(glasses, len(names))
    return [Share(name, each + (place < spare)) for place, name in enumerate(names)]


def shares(db: Connection, host: Member, flight_id: int) -> list[Share]:
    """The split as it stands."""
    found = []
    for flight in flights.of_tasting(db, flights.hosted(db, host, flight_id).tasting_id):
        found.append(Share(flight.name or "", len(samples.by_glass(db, flight))))
    return found


def add_flight(db: Connection, like: Flight, name: str) -> Flight:
    """Add a planned flight without glasses, with the scoresheet and the pourers of `like`."""
    siblings = flights.of_tasting(db, like.tasting_id)
    if len(siblings) >= limits.FLIGHTS:
        raise Refusal(f"A tasting has {limits.FLIGHTS} flights at most. Nothing was changed.")
    flight_id = rows.insert(
        db,
        "flights",
        tasting_id=like.tasting_id,
        name=name,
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
        raise Refusal("An imported tasting keeps the flights of its file.")
    first.require_room_for(Option.FLIGHTS)
    _check(wanted)
    existing = flights.of_tasting(db, first.tasting_id)
    if not any(flight.state in flights.UNFINISHED for flight in existing) and len(wanted) != len(existing):
        raise Refusal("This tasting is over, so its flights can only be renamed. Nothing was changed.")
    sizes = [len(samples.by_glass(db, flight)) for flight in existing]
    if any(flight.is_final for flight in existing) and sizes != [share.glasses for share in wanted]:
        raise Refusal("A final has been poured, so the flights can only be renamed. Nothing was changed.")
    glasses = [(flight, sample) for flight in existing for sample in samples.by_glass(db, flight).values()]
    targets = existing[: len(wanted)]
    targets += [add_flight(db, existing[-1], share.name) for share in wanted[len(targets) :]]
    places = [flight for flight, share in zip(targets, wanted, strict=True) for _ in range(share.glasses)]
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
    return [
        _settle(db, flight, share, is_alone=len(wanted) == 1)
        for flight, share in zip(targets, wanted, strict=True)
    ]


def _check(wanted: list[Share]) -> None:
    if not 1 <= len(wanted) <= limits.FLIGHTS:
        raise Refusal(f"A tasting has 1 to {limits.FLIGHTS} flights, not {len(wanted)}. Nothing was changed.")
    if not all(1 <= share.glasses <= limits.GLASSES for share in wanted):
        raise Refusal(f"A flight has 1 to {limits.GLASSES} glasses. Nothing was changed.")
    if (total := sum(share.glasses for share in wanted)) > limits.ALL_GLASSES:
        raise Refusal(
            f"A tasting has {limits.ALL_GLASSES} glasses at most, not {total}. Nothing was changed."
        )
    if len({name_key(share.name) for share in wanted}) < len(wanted):
        raise Refusal("Each flight needs a name of its own. Nothing was changed.")


def _require_unrevealed(flight: Flight) -> None:
    if flight.revision or flight.state == "cancelled":
        what = "has been revealed" if flight.revision else "was cancelled"
        raise Refusal(f"A flight that {what} keeps its glasses, and its line. Nothing was changed.")


def _move(db: Connection, sample: Sample, source: Flight, target: Flight) -> None:
    _require_unrevealed(source)
    _require_unrevealed(target)
    if sample.in_lineup:
        raise Refusal(
            f"Glass {sample.glass} is in a published line-up, and moving it would help to tell what it is. "
            "Nothing was changed."
        )
    if lists.by_seat(db, source) or lists.by_seat(db, target):
        raise Refusal(
            "People have their lists, so no glass can change flights. Turn the plan off first, under "
            "**Who tastes what**, and erase any names on paper that have a list. Nothing was changed."
        )
    if not source.has_scores and (samples.any_scored(db, source) or samples.any_scored(db, target)):
        raise Refusal("People have started ranking, so no glass can change flights. Nothing was changed.")
    if source.scoresheet != target.scoresheet and samples.is_entered(db, sample):
        raise Refusal(f"Glass {sample.glass} has scores on another scoresheet. Nothing was changed.")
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
        raise Refusal(
            f"That leaves no flight for glass {sample.glass}, which is in use. Nothing was changed."
        )
    samples.remove(db, sample)


def remove(db: Connection, flight: Flight) -> None:
    """Delete a flight that has no glasses left."""
    db.execute("DELETE FROM flights WHERE id = ?", (flight.id,))


def _settle(db: Connection, flight: Flight, share: Share, is_alone: bool) -> Flight:
    if not samples.poured(db, flight):
        raise Refusal("That would make a flight of voided glasses only. Nothing was changed.")
    name = None if is_alone else limits.tidy(share.name, limits.DETAIL, "A flight's name")
    if not is_alone and not name:
        raise Refusal("Each flight needs a name. Nothing was changed.")
    has_scores = flight.state == "planned" and samples.any_scored(db, flight)
    state = "open" if has_scores else flight.state
    if state == "open" and not flight.revision:
        seats.mark_knowers(db, flight)
    if name != flight.name:  # which its result and notices show
        flight = results.mark_unposted(db, flight)
    return flights.change(db, flight, name=name, state=state, planned_glasses=share.glasses)
