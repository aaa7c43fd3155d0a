"""An entrant's entries, in all of a tasting's flights that are revealed."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.storage.reveal import reveals
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.tasting import flights, tasters
from blindpour.storage.tasting.tasters import Member

_CREDITED = """FROM flights JOIN samples ON samples.flight_id = flights.id
               JOIN bringers ON sample_id = samples.id JOIN seats ON seats.id = seat_id
               JOIN tasters ON tasters.id = taster_id
               WHERE tasting_id = ? AND state = 'revealed' AND NOT voided"""


class Feedback(Struct, frozen=True):
    entries: list[tuple[Reveal, int]]  # each with its item's id
    to_pass_on: dict[int, str]  # for a host: the entrants who have no phone here, by taster id


def load(db: Connection, member: Member, flight_id: int, entrant: int) -> Feedback:
    """The entries of the member and their guests, or else of the one in `to_pass_on` that is asked for."""
    asked = reveals.revealed(db, member.server_id, flight_id)
    flight, to_pass_on = asked.flight, {}
    if flights.may_host(db, member, flight) and not flight.anonymous:
        query = f"SELECT tasters.id, tasters.name {_CREDITED} AND imported = 'name' ORDER BY tasters.name"
        to_pass_on = dict(db.execute(query, (flight.tasting_id,)).fetchall())
    whose = entrant if entrant in to_pass_on else tasters.find(db, member)
    query = f"SELECT flights.id, glass {_CREDITED} AND ? IN (taster_id, sponsor_id) ORDER BY glass"
    loaded, items = {flight.id: asked}, []
    for home_id, glass in db.execute(query, (flight.tasting_id, whose)).fetchall():
        if home_id not in loaded:
            loaded[home_id] = reveals.revealed(db, member.server_id, home_id)
        items += [(home_id, item) for item, own in loaded[home_id].revision.pours.items() if glass in own]
    return Feedback([(loaded[home_id], item) for home_id, item in dict.fromkeys(items)], to_pass_on)
