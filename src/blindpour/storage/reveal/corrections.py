"""Tells a repair that changes a revealed result from one that only touches it up, and says what changed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.names import is_respelling, name_key
from blindpour.storage.reveal import results, reveals
from blindpour.storage.reveal.changes import Change, Kind
from blindpour.storage.tasting import flights, samples, seats
from blindpour.storage.tasting.flights import Flight


@dataclass
class Repair:
    is_revised: bool = False  # set once the repair is over: the channel is told of a new revision


class _Published(Struct, frozen=True):
    """What a revealed result says, as far as a repair can change it."""

    names: dict[int, str]  # each glass's name, empty while it has none
    voided: set[int]
    entries: list[int | None]  # the bottles, in the order of their glasses
    left_out: int
    awards: dict[Kind, object]  # the holders of those that hang on names and prices
    points: list[tuple[int, float, int]]  # each guesser's, and out of how many
    own_scores: set[tuple[int | None, int]]  # those left out, by alias and glass
    ballots: list[tuple[object, ...]]  # all that was keyed in from paper


@contextmanager
def revising(db: Connection, touched: Iterable[Flight]) -> Iterator[Repair]:
    """Wrap a repair. Each flight then gets a revision that says what changed, or is redrawn in place."""
    before = [(flight, _published(db, flight)) for flight in touched if flight.revision]
    yield (repair := Repair())
    for flight, was in before:
        flight = flights.get(db, flight.server_id, flight.id)
        now = _published(db, flight)
        if was and now and (changes := _changes(was, now)):
            results.correct(db, flight, changes)
            repair.is_revised = True
        else:
            repair.is_revised |= results.revise(db, flight)


def _keyed(db: Connection, flight: Flight) -> list[tuple[object, ...]]:
    query = """SELECT alias, servings.sample_id, score, kind, number, value
               FROM seats JOIN servings ON servings.seat_id = seats.id
               LEFT JOIN marks ON (marks.seat_id, marks.sample_id) = (seats.id, servings.sample_id)
                   AND kind != 'guess'
               WHERE flight_id = ? AND keyed_by AND coalesce(score, value) IS NOT NULL ORDER BY 1, 2, 4, 5"""
    return [tuple(row) for row in db.execute(query, (flight.id,))]


def _published(db: Connection, flight: Flight) -> _Published | None:
    """What the flight's result says now, or None while no result stands."""
    if flight.state != "revealed":
        return None
    contents, table = samples.by_glass(db, flight), {seat.id: seat for seat in seats.at_table(db, flight)}
    awards: dict[Kind, object] = {}
    points = []
    if results.latest(db, flight).result is not None:
        reveal = reveals.load(db, flight)
        awards["best_value"] = reveal.best_value()
        points = [(tally.taster_id, tally.points, tally.possible) for tally in reveal.game.tallies()]
        awards["winning_bringers"] = reveal.winning_bringers()
    return _Published(
        names={glass: sample.name or "" for glass, sample in contents.items()},
        voided={glass for glass, sample in contents.items() if sample.voided},
        entries=[sample.entry for sample in contents.values()],
        left_out=sum(seat.excluded for seat in table.values()),
        awards=awards,
        points=points,
        own_scores={(table[seat_id].alias, glass) for seat_id, glass in reveals.own_scores(db, flight)},
        ballots=_keyed(db, flight),
    )


def _changes(before: _Published, after: _Published) -> list[Change]:
    """Each change that calls for a revision. What merely follows from another is left out."""
    changes = [Change("voided", (glass,)) for glass in sorted(after.voided - before.voided)]
    changes += [Change("restored", (glass,)) for glass in sorted(before.voided - after.voided)]
    if after.left_out != before.left_out:
        changes.append(Change("left_out" if after.left_out > before.left_out else "counts_again"))
    if renaming := _renaming(before.names, after.names, after.voided):
        changes.append(renaming)
    elif swapped := _swapped_namesakes(before, after):
        changes.append(Change("swapped_bottles", swapped))
    if after.ballots != before.ballots:
        changes.append(Change("ballots"))
    if changes:
        return changes
    if after.own_scores != before.own_scores:
        return [Change("own_scores")]
    # An award that first prices make possible replaces nothing.
    changes = [
        Change(award) for award, holder in before.awards.items() if holder and after.awards[award] != holder
    ]
    if before.points and before.points != after.points:
        changes.append(Change("points"))
    return changes


def _swapped_namesakes(before: _Published, after: _Published) -> tuple[int, ...]:
    """The named glasses that now hold each other's bottles."""
    held = zip(before.names.items(), before.entries, after.entries, strict=True)
    moved = [(glass, old, new) for (glass, name), old, new in held if name and old != new]
    is_swap = {old for _, old, _ in moved} == {new for _, _, new in moved}
    return tuple(glass for glass, _, _ in moved) if is_swap else ()


def _renaming(before: dict[int, str], after: dict[int, str], voided: set[int]) -> Change | None:
    """Which glasses hold another drink now. A first name or a better spelling is the same drink."""
    old = {glass: name_key(name) for glass, name in before.items()}
    new = {glass: name_key(name) for glass, name in after.items()}
    changed = [glass for glass in old if old[glass] != new[glass]]
    if len(changed) == 2:
        first, second = changed
        if (old[first], old[second]) == (new[second], new[first]):
            return Change("swapped_names", (first, second))
    renamed = []
    for glass in changed:
        is_same_drink = is_respelling(before[glass], after[glass]) and new[glass] not in old.values()
        if old[glass] and glass not in voided and not is_same_drink:
            renamed.append(glass)
    return Change("renamed", tuple(renamed)) if renamed else None
