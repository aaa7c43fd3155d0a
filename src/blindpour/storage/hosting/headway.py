"""How far each taster has got in the flights that are under way.

SQLite adds it up, as a month of open days has too many seats to load one by one.
"""

from sqlite3 import Connection

from blindpour.storage.db import rows
from blindpour.storage.tasting import samples, seats
from blindpour.storage.tasting.flights import Flight


class Headway(seats.Named, frozen=True):
    excluded: bool
    done: int
    total: int


def usually_due(flight: Flight, glasses: int) -> int:
    """How many of a flight's glasses someone is to taste who has no list."""
    if flight.scoresheet.deals_cups:
        return 1
    return 0 if flight.plan == "flights" else min(flight.share or glasses, glasses)


def too_few(db: Connection, flight: Flight) -> int | None:
    """How many tasters count so far, if that is some, but too few for a result to show anything."""
    tasters = sum(seat.done > 0 and not seat.excluded for seat in seats.at_table(db, flight))
    return tasters if 0 < tasters < flight.scoresheet.fewest_tasters else None


def unfinished_tasters(db: Connection, flight: Flight) -> list[int]:
    """The ids of those who have begun or have a list, count, and are not through."""
    due = usually_due(flight, len(samples.poured(db, flight)))
    begun = [seat for seat in seats.at_table(db, flight) if seat.done or seat.listed or seat.has_parts]
    return [seat.taster_id for seat in begun if seat.done < (seat.listed or due) and not seat.excluded]


def by_person(db: Connection, flights: list[Flight], glasses: dict[int, list[int]]) -> list[Headway]:
    """Everyone who has a list or, without a plan, has begun or is a guest. `glasses` are by flight id."""
    usual = {flight.id: usually_due(flight, len(glasses[flight.id])) for flight in flights}
    query = f"""
        WITH chosen AS (
            SELECT flights.id, plan, value AS usual FROM json_each(?1) JOIN flights ON flights.id = key),
        tallies AS (
            SELECT seats.id, taster_id, excluded, plan, usual,
                count(*) FILTER (WHERE {seats.DONE}) AS done, count(position) AS listed
            FROM chosen JOIN seats ON flight_id = chosen.id
            LEFT JOIN servings ON seat_id = seats.id AND sample_id NOT IN (
                SELECT samples.id FROM chosen JOIN samples ON flight_id = chosen.id WHERE voided)
            GROUP BY seats.id)
        SELECT min(seats.id) AS id, excluded, sum(done) AS done,
            ?2 + sum(iif(listed, listed - usual, 0)) AS total, {seats.NAMED}
        FROM tallies AS seats JOIN tasters ON tasters.id = taster_id
        LEFT JOIN tasters AS sponsors ON sponsors.id = tasters.sponsor_id
        WHERE iif(plan IS NULL, done OR sponsors.user_id OR {seats.HAS_PARTS}, listed)
        GROUP BY taster_id ORDER BY 1"""
    return seats.told_apart(rows.select(db, Headway, query, rows.to_json(usual), sum(usual.values())))
