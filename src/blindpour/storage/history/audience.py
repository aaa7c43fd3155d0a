"""Who is looking. Every read of the history takes an `Audience`, and finds only the tastings that it sees."""

from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.tasting.flights import UNFINISHED


class Audience(Struct, frozen=True):
    """It sees its channels' tastings, imported ones, and those that a manager has opened to everyone."""

    server_id: int
    channel_ids: frozenset[int] | None  # None for all of them
    user_id: int | None = None  # a single member also sees the tastings that they took part in

    def sees(self, column: str) -> str:
        """An SQL condition on a column of flight ids. Only integers are written into it."""
        reasons = ["TRUE"]
        if self.channel_ids is not None:
            channels = ", ".join(f"{one:d}" for one in self.channel_ids)
            reasons = [
                "channel_id IS NULL",
                f"channel_id IN ({channels})",
                # Not while a flight is running, which a revealed one's buttons lead on to.
                f"""open_to_all AND state = 'revealed' AND NOT EXISTS (
                    SELECT 1 FROM flights AS other
                    WHERE other.tasting_id = full_flights.tasting_id AND other.state IN {UNFINISHED})""",
            ]
        if self.user_id:
            member = f"server_id = {self.server_id:d} AND user_id = {self.user_id:d}"
            own = f"(SELECT id FROM tasters WHERE {member})"
            phone = f"SELECT id FROM tasters WHERE id = {own} OR sponsor_id = {own}"
            reasons.append(f"{own} IN (host_id, pourer_id, bagger_id)")
            reasons.append(f"tasting_id IN (SELECT tasting_id FROM cohosts WHERE taster_id = {own})")
            seated = f"flights JOIN seats ON flight_id = flights.id WHERE taster_id IN ({phone})"
            entered = f"bottles JOIN bringers ON bottle_id = bottles.id WHERE taster_id IN ({phone})"
            reasons += [f"tasting_id IN (SELECT tasting_id FROM {part})" for part in (seated, entered)]
        seen = (
            f"SELECT id FROM full_flights WHERE server_id = {self.server_id:d} AND ({' OR '.join(reasons)})"
        )
        return f"+{column} IN ({seen})"  # the plus stops SQLite from looping over them for each outer row


def unrestricted(server_id: int) -> Audience:
    """An audience that sees everything: for the operator, and for reads that are shown to nobody."""
    return Audience(server_id, None)


def channel_of(db: Connection, server_id: int, flight_id: int) -> int | None:
    """The channel that this flight of the server was held in, if there is one."""
    query = "SELECT channel_id FROM full_flights WHERE server_id = ? AND id = ?"
    row = db.execute(query, (server_id, flight_id)).fetchone()
    return row["channel_id"] if row else None


def require(db: Connection, audience: Audience, flight_id: int) -> None:
    """Refuse a tasting that they may not see, in the words used for one that does not exist."""
    query = f"SELECT 1 FROM full_flights WHERE id = ? AND {audience.sees('id')}"
    if not db.execute(query, (flight_id,)).fetchone():
        raise Refusal(_("That tasting is not here any more."))
