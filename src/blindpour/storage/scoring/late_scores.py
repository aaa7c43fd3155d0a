"""Scores given after the public reveal. They are not blind, so they have a table that no ranking reads."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.tasting import flights, samples, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

# Scoring that was reopened gives a second chance, and the score that is ranked then stands alone.
_NOT_SCORED_SINCE = """NOT EXISTS (
    SELECT 1 FROM seats JOIN servings ON seat_id = seats.id WHERE seats.taster_id = late_scores.taster_id
    AND servings.sample_id = late_scores.sample_id AND servings.score IS NOT NULL)"""


class OwnScores(Struct, frozen=True):
    """One member's scores in a revealed flight, by glass."""

    flight: Flight
    glasses: list[int]
    blind: dict[int, float]
    late: dict[int, float]

    @property
    def missed(self) -> list[int]:
        return [glass for glass in self.glasses if glass not in self.blind and glass not in self.late]


def own(db: Connection, flight: Flight, taster_id: int | None) -> dict[int, float]:
    """All of one taster's late scores, by glass."""
    query = """SELECT glass, score FROM samples JOIN late_scores ON sample_id = samples.id
               WHERE flight_id = ? AND taster_id = ? ORDER BY glass"""
    return dict(db.execute(query, (flight.id, taster_id)).fetchall())


def own_scores(db: Connection, member: Member, flight: Flight) -> OwnScores:
    """A member's blind scores, and their late ones for the other glasses."""
    taster_id = tasters.find(db, member)
    query = """SELECT glass, score FROM seats JOIN servings ON seat_id = seats.id
               JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ? AND taster_id = ? AND score IS NOT NULL"""
    blind = dict(db.execute(query, (flight.id, taster_id)).fetchall())
    late = {glass: score for glass, score in own(db, flight, taster_id).items() if glass not in blind}
    return OwnScores(flight, samples.poured(db, flight), blind, late)


def own_days(db: Connection, member: Member, flight_id: int) -> list[OwnScores]:
    """`own_scores` for each open or revealed flight of this one's tasting."""
    siblings = flights.of_tasting(db, flights.get(db, member.server_id, flight_id).tasting_id)
    return [own_scores(db, member, day) for day in siblings if day.state in ("open", "revealed")]


def of_glass(db: Connection, flight: Flight, glass: int) -> list[tuple[str, float]]:
    """Who has caught up, and their scores. In an anonymous tasting each sees only their own."""
    if flight.anonymous or flight.state != "revealed":
        return []
    query = f"""SELECT name, score FROM late_scores JOIN tasters ON tasters.id = taster_id
                WHERE sample_id = ? AND {_NOT_SCORED_SINCE} ORDER BY score DESC, taster_id"""
    return [(name, score) for name, score in db.execute(query, (samples.get(db, flight, glass).id,))]


def of_flight(db: Connection, flight: Flight) -> dict[tuple[int, int], float]:
    """What an export holds of a revealed flight's, by taster id and glass."""
    if flight.anonymous or not flight.takes_late_scores:
        return {}
    query = f"""SELECT taster_id, glass, score FROM samples JOIN late_scores ON sample_id = samples.id
                WHERE flight_id = ? AND NOT voided AND {_NOT_SCORED_SINCE} AND taster_id NOT IN (
                    SELECT taster_id FROM flights JOIN seats ON flight_id = flights.id
                    WHERE tasting_id = ? AND excluded)"""
    return {
        (taster, glass): score for taster, glass, score in db.execute(query, (flight.id, flight.tasting_id))
    }


def save(db: Connection, member: Member, flight_id: int, glass: int, score: float | None) -> None:
    """Store a late score, or with None remove it."""
    flight = flights.open_to(db, member, flight_id, "revealed")
    flight.require("revealed")
    if not flight.takes_late_scores:
        raise Unchanged(_("This tasting takes no scores after its reveal."))
    sample = samples.get(db, flight, glass)
    if score is None:
        query = "DELETE FROM late_scores WHERE sample_id = ? AND taster_id = ?"
        db.execute(query, (sample.id, tasters.find(db, member)))
        return
    if sample.voided:
        raise Refusal(_("The host has voided glass {glass}, so it takes no scores.", glass=glass))
    if glass in own_scores(db, member, flight).blind:
        raise Refusal(
            _("Glass {glass} has been revealed, and the score that you gave it blind stands.", glass=glass)
        )
    if score not in flight.scale.points:
        raise Unchanged(_("That is not a score here. The scale is {scale}.", scale=flight.scale.describe()))
    query = "INSERT OR REPLACE INTO late_scores (sample_id, taster_id, score) VALUES (?, ?, ?)"
    db.execute(query, (sample.id, tasters.enrol(db, member), score))
