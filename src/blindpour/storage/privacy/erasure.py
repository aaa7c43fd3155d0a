"""Erasing a person: who they were and what they wrote goes, and revealed rankings stand."""

from sqlite3 import Connection

from blindpour.storage.db import rows, wiping
from blindpour.storage.names import name_key
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import ERASED, Member

# A linked name keeps seats of its own where it met another of the member's names at one table.
THEMSELVES = "SELECT id FROM tasters WHERE id = ?1 OR linked_to = ?1"
# Guests go with their sponsor, who typed all that is known of them, and have no other way to ask.
_PEOPLE = f"{THEMSELVES} OR sponsor_id = ?1"
_SEATS = f"SELECT id FROM seats WHERE taster_id IN ({_PEOPLE})"
# Wherever a result is still to come their scores are deleted, or they would be published after all, and
# whoever scored again would count twice. The earlier result of a reopened tasting has its own copy of the
# figures, and needs only the seat.
_UNRANKED_SEATS = f"""{_SEATS} AND (SELECT state != 'revealed' AND (state != 'showing' OR alias IS NULL)
                                   FROM flights WHERE id = flight_id)"""

_STEPS = (
    f"INSERT OR IGNORE INTO erasures SELECT server_id, id FROM tasters WHERE id IN ({_PEOPLE})",
    # Their unranked scores, and then the seats that nothing needs. A result that had them says so next time.
    f"""UPDATE flights SET rescored = 1 WHERE id IN (
        SELECT flight_id FROM seats WHERE id IN ({_UNRANKED_SEATS}) AND alias IS NOT NULL)""",
    f"DELETE FROM servings WHERE seat_id IN ({_UNRANKED_SEATS})",
    f"""DELETE FROM seats WHERE id IN ({_UNRANKED_SEATS}) AND alias IS NULL""",
    # What they wrote, and what no result counts.
    f"UPDATE servings SET note = NULL WHERE seat_id IN ({_SEATS})",
    f"UPDATE marks SET comment = NULL WHERE seat_id IN ({_SEATS})",
    f"DELETE FROM hidden_notes WHERE seat_id IN ({_SEATS})",
    # The posts that show their photos are drawn again, as no host could take those down afterwards.
    """UPDATE flights SET unposted = unposted + 1 WHERE state IN ('showing', 'revealed') AND id IN (
       SELECT flight_id FROM bottles JOIN samples ON bottle_id = bottles.id
       JOIN tastings ON tastings.id = bottles.tasting_id WHERE photo_by = ?1 AND channel_id IS NOT NULL)""",
    "UPDATE bottles SET photo = NULL, photo_by = NULL WHERE photo_by = ?1",
    "DELETE FROM late_scores WHERE taster_id = ?1",
    # Their roles. A bagger and a pourer keep theirs: a pourer without a bagger would be shown the names.
    "DELETE FROM cohosts WHERE taster_id = ?1",
    "UPDATE tastings SET host_id = NULL WHERE host_id = ?1",
    # Their names. Linked ones with seats are cut loose first, as a trigger deletes the rest.
    f"""UPDATE tasters SET linked_to = NULL, imported = 'pseudonym', name = '{ERASED}'
        WHERE id IN ({THEMSELVES}) AND imported IS NOT NULL
        AND (id = ?1 OR EXISTS (SELECT 1 FROM seats WHERE taster_id = tasters.id))""",
    f"""UPDATE tasters SET user_id = NULL, sponsor_id = NULL, name = '{ERASED}', twin_consent = 0,
        unranked = 0 WHERE id IN ({_PEOPLE})""",
)


def taster_ids(db: Connection, user_id: int) -> dict[int, int]:
    """A user's taster id in each server. This is the one look across servers, and only they get it."""
    query = "SELECT server_id, id FROM tasters WHERE server_id IN (SELECT id FROM servers) AND user_id = ?"
    return dict(db.execute(query, (user_id,)).fetchall())


def names(db: Connection, user_id: int) -> list[str]:
    """The names that a user has in all servers."""
    return [name for (name,) in db.execute("SELECT DISTINCT name FROM tasters WHERE user_id = ?", (user_id,))]


def namesakes(db: Connection, user_id: int, server_id: int | None = None, called: str = "") -> dict[int, str]:
    """By id, the unlinked imported names that are spelled like a name of theirs, or as they are `called`.

    Anyone can take any nickname, so being called the same is no right to erase them.
    """
    own_ids = taster_ids(db, user_id)
    found = {}
    for server in own_ids if server_id is None else [server_id]:
        query = f"SELECT name FROM tasters WHERE id IN ({THEMSELVES})"
        spellings = {name_key(name) for (name,) in db.execute(query, (own_ids.get(server),))}
        spellings.add(name_key(called))
        query = "SELECT id, name FROM tasters WHERE server_id = ? AND imported = 'name' AND linked_to IS NULL"
        for name_id, name in db.execute(query, (server,)):
            if name_key(name) in spellings:
                found[name_id] = name
    return found


def involving(db: Connection, taster_id: int) -> list[Flight]:
    """The flights that a person or their guests had any part in, oldest first."""
    query = f"""SELECT * FROM full_flights WHERE host_id = ?1 OR pourer_id = ?1 OR bagger_id = ?1
                OR tasting_id IN (SELECT tasting_id FROM cohosts WHERE taster_id = ?1)
                OR id IN (SELECT flight_id FROM late_scores JOIN samples ON id = sample_id
                          WHERE taster_id = ?1)
                OR id IN (SELECT tasting_id FROM bottles JOIN bringers ON bottle_id = id
                          WHERE taster_id IN ({_PEOPLE}))
                OR state = 'revealed' AND id IN (SELECT flight_id FROM samples JOIN bringers USING (bottle_id)
                                                 WHERE taster_id IN ({_PEOPLE}))
                OR id IN (SELECT flight_id FROM seats WHERE taster_id IN ({_PEOPLE})) ORDER BY held_at, id"""
    return rows.select(db, Flight, query, taster_id)


def erase(db: Connection, user_id: int, server_id: int | None = None) -> list[Flight]:
    """Erase a user in one server or in all, and return the flights that they had a part in."""
    touched = []
    for server, taster_id in taster_ids(db, user_id).items():
        if server_id in (None, server):
            touched += involving(db, taster_id)
            erase_taster(db, taster_id)
    return touched


def erase_taster(db: Connection, taster_id: int) -> None:
    """Erase a member of one server, or an imported name."""
    for step in _STEPS:
        db.execute(step, (taster_id,))
    wiping.note_deletion(db)


def typed_names(db: Connection, host: Member, flight_id: int) -> dict[int, str]:
    """A live tasting's people who are only a name. They cannot ask the bot, so its hosts may erase them."""
    flight = flights.hosted(db, host, flight_id)
    query = """SELECT id, name FROM tasters WHERE typed_at = ? AND imported = 'name' AND linked_to IS NULL
               ORDER BY name"""
    return dict(db.execute(query, (flight.tasting_id,)).fetchall())


def erase_typed_name(db: Connection, host: Member, flight_id: int, taster_id: int) -> None:
    if taster_id in typed_names(db, host, flight_id):
        erase_taster(db, taster_id)
