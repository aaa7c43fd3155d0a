"""Who brought the drink in each glass. It is settled at the reveal, or comes with an imported sheet."""

from sqlite3 import Connection

from blindpour.storage.names import name_key
from blindpour.storage.tasting import outsiders, samples, seats
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Sample

Credit = tuple[int, int]  # a taster's id and a glass


def add(db: Connection, sample_id: int, seat_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO bringers (sample_id, seat_id) VALUES (?, ?)", (sample_id, seat_id))


def _by_bottles(db: Connection, flight: Flight, contents: list[Sample]) -> set[Credit]:
    """Those who entered a bottle of a glass's name.

    A drink that is poured in several flights shares out its bringers, or one reveal would hint at the others.
    A final pours the same bottles again, and so stands apart from that.
    """
    people_by_drink: dict[str, list[int]] = {}
    query = """SELECT bottles.name, taster_id FROM flights JOIN seats ON flight_id = flights.id
               JOIN bottles ON seat_id = seats.id WHERE tasting_id = ? ORDER BY bottles.id"""
    for name, taster_id in db.execute(query, (flight.tasting_id,)):
        people_by_drink.setdefault(name_key(name), []).append(taster_id)
    glasses_by_drink: dict[str, list[Sample]] = {}
    for sample in contents:
        if (sample.flight_id == flight.id) if flight.is_final else not sample.repours:
            glasses_by_drink.setdefault(sample.key, []).append(sample)
    found = set()
    for drink, people in people_by_drink.items():
        glasses = glasses_by_drink.get(drink, [])
        here = [sample for sample in glasses if sample.flight_id == flight.id]
        for turn in range(max(len(people), len(glasses)) if here else 0):
            if glasses[turn % len(glasses)] in here:
                found |= {(people[turn % len(people)], sample.glass) for sample in here}
    return found


def _by_host(db: Connection, flight: Flight, contents: list[Sample]) -> set[Credit]:
    """The entrants of a glass, and of the others of its name. A final has those of the heats."""
    drinks = {sample.id: name_key(sample.name) if sample.name else sample.id for sample in contents}
    query = """SELECT sample_id, taster_id FROM entrants JOIN seats ON seats.id = seat_id
               JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ? AND (? OR samples.flight_id = ?)"""
    people: dict[str | int, list[int]] = {}
    for sample_id, taster_id in db.execute(query, (flight.tasting_id, flight.is_final, flight.id)):
        people.setdefault(drinks[sample_id], []).append(taster_id)
    found = set()
    for sample in contents:
        if sample.flight_id == flight.id:
            makers = people.get(drinks[sample.repours or sample.id], [])
            found |= {(taster_id, sample.glass) for taster_id in makers}
    return found


def _due(db: Connection, flight: Flight) -> set[Credit]:
    contents = list(samples.of_tasting(db, flight).values())
    due = _by_bottles(db, flight, contents) | _by_host(db, flight, contents)
    # An entrant who judges on paper is a second taster there, and the entry is that one's own too.
    on_paper = outsiders.paper_namesakes(db, flight) if flight.leaves_out_own else {}
    return due | {(on_paper[taster_id], glass) for taster_id, glass in due if taster_id in on_paper}


def own(db: Connection, flight: Flight) -> set[Credit]:
    """The servings whose scores are left out as their tasters' own. This tells whose a glass is."""
    return _due(db, flight) if flight.leaves_out_own else set()


def credited(db: Connection, flight: Flight) -> set[Credit]:
    query = """SELECT taster_id, glass FROM seats JOIN bringers ON seat_id = seats.id
               JOIN samples ON samples.id = sample_id WHERE seats.flight_id = ?"""
    return {(taster_id, glass) for taster_id, glass in db.execute(query, (flight.id,))}


def credit(db: Connection, flight: Flight) -> None:
    """Settle who brought each glass of a live flight, and give them a seat there."""
    if flight.channel_id is None:
        return
    query = "DELETE FROM bringers WHERE sample_id IN (SELECT id FROM samples WHERE flight_id = ?)"
    db.execute(query, (flight.id,))
    outsiders.match_entrants(db, flight)
    contents = samples.of(db, flight)
    for taster_id, glass in sorted(_due(db, flight)):
        add(db, contents[glass].id, seats.take(db, flight, taster_id))


def swap_entrants(db: Connection, first: Sample, second: Sample) -> None:
    query = "DELETE FROM entrants WHERE sample_id IN (?, ?) RETURNING sample_id, seat_id, typed_by"
    for sample_id, *entrant in db.execute(query, (first.id, second.id)).fetchall():
        other = second if sample_id == first.id else first
        db.execute(
            "INSERT INTO entrants (sample_id, seat_id, typed_by) VALUES (?, ?, ?)", (other.id, *entrant)
        )


def by_glass(db: Connection, flight_id: int) -> dict[int, dict[int, str]]:
    """The names of each glass's bringers, by their taster ids. An anonymous flight names nobody."""
    query = """SELECT glass, tasters.id, tasters.name, keyed_by FROM full_flights
               JOIN samples ON samples.flight_id = full_flights.id JOIN bringers ON sample_id = samples.id
               JOIN seats ON seats.id = seat_id JOIN tasters ON tasters.id = taster_id
               WHERE full_flights.id = ? AND NOT anonymous ORDER BY keyed_by IS NOT NULL, seats.id"""
    people: dict[int, dict[int, str]] = {}
    for glass, taster_id, name, keyed_by in db.execute(query, (flight_id,)):
        named = people.setdefault(glass, {})
        if not keyed_by or name_key(name) not in map(name_key, named.values()):
            named[taster_id] = name
    return people
