"""An entrant's entries, in all of a tasting's flights that are revealed."""

from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.storage.names import name_key
from blindpour.storage.reveal import remarks, reveals
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.tasting import flights, tasters
from blindpour.storage.tasting.tasters import Member

_CREDITED = """FROM flights JOIN samples ON samples.flight_id = flights.id JOIN bringers USING (bottle_id)
               JOIN tasters ON tasters.id = taster_id
               WHERE tasting_id = ? AND state = 'revealed' AND NOT voided"""


class Feedback(Struct, frozen=True):
    entries: list[tuple[Reveal, int]]  # each with its item's id
    to_pass_on: dict[int, str]  # entrants who are only a name, by taster id: for a host all of them
    typed_name: str | None  # if the entries are those of one of them


def _with_remarks(db: Connection, reveal: Reveal, item: int) -> Reveal:
    found = remarks.by_item(db, reveal.flight, [reveal.revision.pours[item]])
    return structs.replace(reveal, remarks=next(found, []))


def load(db: Connection, member: Member, flight_id: int, entrant: int) -> Feedback:
    """The entries of the member and their guests, or else of the one in `to_pass_on` that is asked for.

    A member without entries gets those that were typed under their name. All of it is in the public result.
    """
    asked = reveals.for_buttons(db, member.server_id, flight_id)
    flight, to_pass_on = asked.flight, {}
    if not flight.anonymous:
        query = f"SELECT tasters.id, tasters.name {_CREDITED} AND imported = 'name' ORDER BY tasters.name"
        to_pass_on = dict(db.execute(query, (flight.tasting_id,)).fetchall())
    namesakes = {one: name for one, name in to_pass_on.items() if name_key(name) == name_key(member.name)}
    if not flights.may_host(db, member, flight):
        to_pass_on = namesakes
    query = f"""SELECT flights.id, glass {_CREDITED} AND ? IN (taster_id, sponsor_id)
                ORDER BY is_final DESC, glass"""
    whose = entrant if entrant in to_pass_on else tasters.find(db, member)
    if not db.execute(query, (flight.tasting_id, whose)).fetchone():
        whose = next(iter(namesakes), whose)
    loaded, items = {flight.id: asked}, []
    for home_id, glass in db.execute(query, (flight.tasting_id, whose)).fetchall():
        if home_id not in loaded:
            loaded[home_id] = reveals.for_buttons(db, member.server_id, home_id)
        items += [(home_id, item) for item, own in loaded[home_id].revision.pours.items() if glass in own]
    entries = [(_with_remarks(db, loaded[home_id], item), item) for home_id, item in dict.fromkeys(items)]
    return Feedback(entries, to_pass_on, to_pass_on.get(whose or 0))
