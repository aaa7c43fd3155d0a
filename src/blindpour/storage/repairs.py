"""Changes that a host can make before or after the reveal. None deletes a score."""

from sqlite3 import Connection

from blindpour.refusal import Refusal
from blindpour.storage import results, rows, samples, seats, tasters, tastings
from blindpour.storage.names import name_key
from blindpour.storage.samples import Flight, Hidden, Sample
from blindpour.storage.tasters import Member
from blindpour.storage.tastings import State, Tasting

_REPAIRABLE: tuple[State, ...] = ("open", "closed", "revealed")


def describe(db: Connection, host: Member, tasting_id: int, flight: Flight) -> None:
    """Set names, styles, origins or prices. Glasses that are absent or `Hidden` keep theirs."""
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE, "showing")
    host_id = tasters.enrol(db, host)
    before = samples.of(db, tasting)
    seen = samples.flight_seen_by(db, host, tasting_id)
    for field, values in flight.items():
        for glass, value in values.items():
            sample = samples.get(db, tasting, glass)
            is_hidden = isinstance(seen[field][glass], Hidden)
            # Nobody may wipe out what they cannot see, and so could not type again.
            if isinstance(value, Hidden) or (is_hidden and value is None):
                continue
            if is_hidden and field == "name":
                raise Refusal(f"Someone else named glass {glass}. You can change that after the reveal.")
            authors = rows.to_json(sample.authors | {field: host_id})
            rows.update(db, "samples", sample.id, **{field: value}, typed_by=authors)
    if "name" in flight and tasting.state != "revealed":
        seats.take(db, tasting, host_id)
    if tasting.state == "open":
        seats.mark_knowers(db, tasting)
    _follow_respellings(db, tasting, before)
    results.revise(db, tasting, "names")


def _follow_respellings(db: Connection, tasting: Tasting, before: dict[int, Sample]) -> None:
    """Bottles and guesses name a drink, so they follow a corrected spelling."""
    after = samples.of(db, tasting)
    old_keys, new_keys = (
        {name_key(sample.name or "") for sample in flight.values()} for flight in (before, after)
    )
    at_table = "seat_id IN (SELECT id FROM seats WHERE tasting_id = ?)"
    for glass, sample in after.items():
        old, new = before[glass].name, sample.name
        if old and new and name_key(old) not in new_keys and name_key(new) not in old_keys:
            for table, column in (("bottles", "name"), ("scores", "guessed_name")):
                db.execute(
                    f"UPDATE {table} SET {column} = ? WHERE {column} = ? AND {at_table}",
                    (new, old, tasting.id),
                )


def swap_contents(
    db: Connection, host: Member, tasting_id: int, glass: int, other: int, request: int
) -> Tasting | None:
    """For two bottles poured the wrong way round: scores stay with the glasses. None if done before."""
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE)
    if tasting.last_swap == request:
        return None
    first, second = samples.get(db, tasting, glass), samples.get(db, tasting, other)
    for source, target in ((first, second), (second, first)):
        contents = {
            column: getattr(source, column) for column in (*samples.FIELDS, "typed_by", "bag", "in_lineup")
        }
        rows.update(db, "samples", target.id, **contents)
    results.revise(db, tastings.change(db, tasting, last_swap=request), "names")
    return tasting


def void(db: Connection, host: Member, tasting_id: int, glass: int, voided: bool) -> None:
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE)
    rows.update(db, "samples", samples.get(db, tasting, glass).id, voided=voided)
    if not samples.poured(db, tasting):
        raise Refusal("That is the last glass. To end the tasting, cancel it.")
    results.revise(db, tasting, "glasses")


def excludable(tasting: Tasting, table: list[seats.Seat]) -> list[seats.Seat]:
    """An anonymous taster is left out by pseudonym only: by name, two results would unmask them."""
    return [seat for seat in table if seat.alias or ((seat.done or seat.excluded) and not tasting.anonymous)]


def exclude(db: Connection, host: Member, tasting_id: int, taster: int, excluded: bool) -> None:
    """`taster` is an alias in an anonymous tasting, and else a taster's id, which is never reused."""
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE)
    for seat in excludable(tasting, seats.of(db, tasting)):
        if taster == (seat.alias if tasting.anonymous else seat.taster_id):
            rows.update(db, "seats", seat.id, excluded=excluded)
            return results.revise(db, tasting, "tasters")
    raise Refusal("That taster is not at this table.")


def retitle(db: Connection, host: Member, tasting_id: int, title: str, category: str) -> None:
    tasting = tastings.hosted(db, host, tasting_id, *_REPAIRABLE)
    tidied = tastings.tidy_category(category)
    tasting = tastings.change(db, tasting, title=tastings.tidy_title(title), category=tidied)
    results.revise(db, tasting, "names")
