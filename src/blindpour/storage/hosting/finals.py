"""A final: choosing the heats' leaders unseen, and pouring them again as a flight of their own."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.inference.dataset import Dataset
from blindpour.inference.planning import final_size
from blindpour.inference.result import Result
from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.db import rows
from blindpour.storage.hosting import closing, identities, opening, printing, qualifying, splitting
from blindpour.storage.hosting.qualifying import Field
from blindpour.storage.reveal import overall, results
from blindpour.storage.tasting import bringers, finalists, flight_names, flights, samples, tasters, tastings
from blindpour.storage.tasting.flight_names import Stock
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member


class Prospect(Struct, frozen=True):
    """What the host is told before they pour a final. No secret tie shows in it."""

    heats: list[Flight]
    size: int
    qualified: int  # more than `size` if a final cannot hold an announced tie
    by_flight: bool
    is_announced: bool
    share: int | None
    pourer: str | None


class ScoresChanged(Refusal):
    def __init__(self) -> None:
        super().__init__(
            _("Scores are still coming in, so no final was poured. Close scoring, and try again.")
        )


def _glasses(db: Connection, heats: list[Flight]) -> int:
    return sum(len(samples.poured(db, heat)) for heat in heats)


def _lacks_room(db: Connection, flight: Flight, size: int) -> str | None:
    if len(samples.of_tasting(db, flight)) + size > limits.ALL_GLASSES:
        return _(
            "A tasting has {most} glasses at most, which leaves no room for {size} more.",
            most=limits.ALL_GLASSES,
            size=size,
        )
    if len(flights.of_tasting(db, flight.tasting_id)) >= limits.FLIGHTS:
        return _(
            "A tasting has {most} flights at most, which leaves no room for a final.",
            most=limits.FLIGHTS,
        )
    return None


def obstacle(db: Connection, flight: Flight) -> str | None:
    """Why this flight's tasting cannot have a final now, if it cannot."""
    siblings = flights.of_tasting(db, flight.tasting_id)
    heats = finalists.heats_among(siblings)
    if finalists.final_among(siblings):
        return _("This tasting has its final. To pour another, cancel that one first.")
    if not heats or heats[0].channel_id is None:
        return _("Only a live tasting can have a final.")
    if why := heats[0].obstacle_to(Option.FINAL):
        return why
    if any(heat.state in ("planned", "showing") for heat in heats):
        return _("A final has to wait for every flight to be tasted, and for any reveal to end.")
    if any(heat.scoresheet != heats[0].scoresheet for heat in heats):
        return _("A final needs flights that were all scored on one scoresheet.")
    if closing.running_beside(db, flight):
        return _("This channel has started another tasting since, so this one can have no final.")
    return _lacks_room(db, flight, final_size(_glasses(db, heats)))


def is_due(db: Connection, flight: Flight) -> bool:
    """Whether this is a contest that a final should decide, and one with fewer glasses can be poured now."""
    is_contest = flight.plan in ("shares", "flights") or bool(flight.plan and flight.own_scores_out)
    if flight.revision or not is_contest:
        return False
    glasses = _glasses(db, finalists.heats_among(flights.of_tasting(db, flight.tasting_id)))
    return final_size(glasses) < glasses and not obstacle(db, flight)


def is_too_close(db: Connection, flight: Flight) -> bool:
    """Whether the tasting is over without a clear winner, and a final could find one."""
    heats = finalists.heats_among(flights.of_tasting(db, flight.tasting_id))
    if any(heat.state != "revealed" for heat in heats) or obstacle(db, flight):
        return False
    result = results.latest(db, heats[0]).result
    if len(heats) > 1:
        if not (whole := overall.current(db, flight.tasting_id)):
            return False
        if not (result := whole.stored.result):
            return True
    return bool(result and result.model and result.verdict in ("close", "tie"))


def read_field(db: Connection, host: Member, flight_id: int) -> Field:
    """The heats' scores, from which the finalists are chosen. Refuses if there can be no final."""
    flight = flights.hosted(db, host, flight_id)
    if why := obstacle(db, flight):
        raise Unchanged(why)
    field = qualifying.read_field(db, finalists.heats_among(flights.of_tasting(db, flight.tasting_id)))
    if field.size < 2:
        raise Unchanged(_("A final needs scores for two different drinks."))
    if why := _lacks_room(db, flight, field.size):
        raise Unchanged(why)
    return field


def _share(heat: Flight, size: int) -> int | None:
    """A taster's share of the final, which is no larger than their share of a heat. None for all glasses."""
    return heat.share if heat.share and heat.share < size else None


def _pourer(db: Connection, heat: Flight) -> str | None:
    """The name of whoever poured a heat, unless they have been erased."""
    row = db.execute("SELECT name FROM tasters WHERE id = ? AND user_id", (heat.pourer_id,)).fetchone()
    return row[0] if row else None


def prospect(db: Connection, host: Member, flight_id: int) -> Prospect:
    field = read_field(db, host, flight_id)
    last = field.heats[-1]
    return Prospect(
        field.heats,
        field.size,
        field.qualified,
        field.by_flight,
        is_announced=all(heat.state == "revealed" for heat in field.heats),
        share=_share(last, field.size),
        pourer=_pourer(db, last),
    )


def pour(
    db: Connection, host: Member, flight_id: int, fitted: Dataset, fit: Result | None, pourer: Member | None
) -> Flight:
    """Close the heats and open the final, or else change nothing.

    Without `pourer` it is the heats', or the host.
    """
    field = read_field(db, host, flight_id)
    if field.dataset != fitted or bool(fit) == bool(field.announced):
        raise ScoresChanged
    for heat in field.heats:
        identities.take_suggestions(db, heat)
        if heat.state == "open":
            closing.close(db, host, heat.id)
    last = flights.get(db, host.server_id, field.heats[-1].id)
    pourer_id = last.pourer_id if not pourer and _pourer(db, last) else tasters.enrol(db, pourer or host)
    if not last.name:
        results.mark_unposted(db, last, **flight_names.columns(Stock("heats")))
    earlier = sum(one.is_final for one in flights.of_tasting(db, last.tasting_id))
    final = splitting.add_flight(db, last, Stock("final", earlier + 1 if earlier else None))
    chosen = qualifying.choose(field, fit)
    contents = samples.of_tasting(db, last)
    finalists.record_lot(db, final, {contents[item].id: item in chosen.items for item in chosen.drawn})
    for item in chosen.items:
        bottle_id = samples.bottle_in(db, contents[item])
        rows.update(db, "samples", samples.append(db, final).id, bottle_id=bottle_id)
    tastings.change(db, final, is_gathering=False)
    share = _share(last, field.size)
    final = flights.change(
        db,
        final,
        is_final=True,
        planned_glasses=field.size,
        plan="shares" if share else last.plan and "orders",
        share=share,
        questions="[]",
        pourer_id=pourer_id,
        bagger_id=None,
    )
    final = opening.open_one(db, host, final.id)
    results.redraw_revealed(db, final)
    printing.hand_out_lists(db, final)
    return final


def pouring_list(db: Connection, final: Flight) -> dict[int, str]:
    """What to pour into each glass. A bottle that the bot dealt goes by its bag or its name."""
    found = {}
    counted, labels = samples.poured(db, final), bringers.bottle_labels(db, final)
    for glass, source in finalists.sources(db, final).items():
        # TRANSLATORS: a line of the pouring list, after the glass that it is poured into
        what = _("the same as glass {glass}", glass=source.glass)
        if source.bag:
            is_bagged = flights.get(db, final.server_id, source.flight_id).bagger_id
            what = (
                _("bag {letter}", letter=source.bag) if is_bagged else labels.get(source.bottle_id or 0, what)
            )
        if glass in counted:
            warning = _("voided since, so it will not count")
            found[glass] = f"{what} ({warning})" if source.voided else what
    return found
