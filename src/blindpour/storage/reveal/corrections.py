"""Tells a repair that changes a revealed result from one that only touches it up, and says what changed.

A repair reads `standing` first, makes its changes, and ends with `revise`.
"""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.names import and_list, is_respelling, name_key
from blindpour.storage.reveal import results, reveals
from blindpour.storage.tasting import bringers, flights, repours, samples, seats
from blindpour.storage.tasting.flights import Flight


class Standing(Struct, frozen=True):
    """What a revealed result says, as far as a repair can change it."""

    names: dict[int, str]  # each glass's name, empty while it has none
    voided: set[int]
    left_out: int
    awards: dict[str, object]  # the holders of those that hang on names and prices
    points: list[tuple[int, float, int]]  # each guesser's, and out of how many
    own_scores: list[tuple[int, int]]  # those left out, by seat and glass
    ballots: list[tuple[object, ...]]  # all that was keyed in from paper


def _keyed(db: Connection, flight: Flight) -> list[tuple[object, ...]]:
    query = """SELECT seats.id, servings.sample_id, score, kind, number, value
               FROM seats JOIN servings ON servings.seat_id = seats.id
               LEFT JOIN marks USING (seat_id, sample_id)
               WHERE flight_id = ? AND keyed_by AND coalesce(score, value) IS NOT NULL ORDER BY 1, 2, 4, 5"""
    return [tuple(row) for row in db.execute(query, (flight.id,))]


def standing(db: Connection, flight: Flight) -> Standing | None:
    """What the flight's result says now, or None while no result stands."""
    if flight.state != "revealed" or not flight.revision:
        return None
    contents = samples.of(db, flight)
    awards: dict[str, object] = {}
    points = []
    if results.latest(db, flight).result is not None:
        reveal = reveals.load(db, flight)
        awards["Best value"] = reveal.best_value()
        points = [(tally.taster_id, tally.points, tally.possible) for tally in reveal.game.tallies()]
        awards["Brought the winner"] = reveal.winning_bringers()
    return Standing(
        names={glass: sample.name or "" for glass, sample in contents.items()},
        voided={glass for glass, sample in contents.items() if sample.voided},
        left_out=sum(seat.excluded for seat in seats.of(db, flight)),
        awards=awards,
        points=points,
        own_scores=reveals.own_scores(db, flight),
        ballots=_keyed(db, flight),
    )


def revise(db: Connection, flight: Flight, before: Standing | None) -> bool:
    """Add a revision that says what has changed since `before`, and return True; or else redraw in place."""
    if flight.revision:  # before that, a seat would tell a bringer which flight holds their bottle
        bringers.credit(db, flight)
    after = standing(db, flight)
    if before and after and (changes := _changes(before, after)):
        results.correct(db, flight, " ".join(changes))
        return True
    results.revise(db, flight)
    return False


def follow_in_final(db: Connection, flight: Flight) -> None:
    """Pass the heats' corrected names, details and entrants on to a final whose result has shown them."""
    final = repours.final_among(flights.of_tasting(db, flight.tasting_id))
    if final and final.revision:
        before, contents = standing(db, final), samples.of(db, final)
        credited = bringers.credited(db, final)
        repours.copy_contents(db, final)
        bringers.credit(db, final)
        if samples.of(db, final) != contents or bringers.credited(db, final) != credited:
            revise(db, final, before)


def _changes(before: Standing, after: Standing) -> list[str]:
    """A sentence on each change that calls for a revision. What merely follows from another is left out."""
    changes = [f"Glass {glass} was voided." for glass in sorted(after.voided - before.voided)]
    changes += [f"Glass {glass} was restored." for glass in sorted(before.voided - after.voided)]
    if after.left_out > before.left_out:
        changes.append("A taster was left out.")
    elif after.left_out < before.left_out:
        changes.append("A taster counts again.")
    if renaming := _renaming(before.names, after.names, after.voided):
        changes.append(renaming)
    if after.ballots != before.ballots:
        changes.append("A paper ballot was added, corrected or taken out.")
    if changes:
        return changes
    if after.own_scores != before.own_scores:
        return ["A corrected entrant changes which scores are left out as their tasters' own."]
    # An award that first prices make possible replaces nothing.
    if moved := [
        award for award, holder in before.awards.items() if holder and after.awards[award] != holder
    ]:
        changes.append(f"A corrected name or price changes an award: {and_list(moved)}.")
    if before.points and before.points != after.points:
        changes.append("New answers change the guessing points.")
    return changes


def _renaming(before: dict[int, str], after: dict[int, str], voided: set[int]) -> str | None:
    """Say which glasses hold another drink now. A first name or a better spelling is the same drink."""
    old = {glass: name_key(name) for glass, name in before.items()}
    new = {glass: name_key(name) for glass, name in after.items()}
    changed = [glass for glass in old if old[glass] != new[glass]]
    if len(changed) == 2:
        first, second = changed
        if (old[first], old[second]) == (new[second], new[first]):
            return f"Glasses {first} and {second} have swapped names."
    renamed = []
    for glass in changed:
        is_same_drink = is_respelling(before[glass], after[glass]) and new[glass] not in old.values()
        if old[glass] and glass not in voided and not is_same_drink:
            renamed.append(str(glass))
    if not renamed:
        return None
    if len(renamed) == 1:
        return f"Glass {renamed[0]} was renamed."
    return f"Glasses {and_list(renamed)} were renamed."
