"""A server's time zone, which gives its tastings their dates and clock times their meaning."""

import datetime
import functools
import zoneinfo
from sqlite3 import Connection
from zoneinfo import ZoneInfo

from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.tasting.tasters import Member, require_manager

_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific US"


@functools.cache
def _names() -> dict[str, str]:
    """The zones' names by key. Abbreviations and fixed offsets are left out: they are wrong half the year."""
    regions = _REGIONS.split()
    names = sorted(name for name in zoneinfo.available_timezones() if name.partition("/")[0] in regions)
    return {_key(name): name for name in ("UTC", *names)}


def _key(name: str) -> str:
    return name_key(name.replace("_", " "))


def matching(typed: str) -> list[str]:
    """The zones whose names hold this text."""
    wanted = _key(typed)
    return [name for key, name in _names().items() if wanted in key]


def find(typed: str) -> ZoneInfo:
    """The zone of this name, such as Europe/Berlin, or of this city."""
    wanted = _key(typed)
    for key, name in _names().items():
        if wanted in (key, key.rpartition("/")[2]):
            return ZoneInfo(name)
    raise Refusal(
        "No time zone has that name. Try the capital or the largest city that shares your time, in English, "
        "such as `Berlin` or `Los Angeles`. Nothing was changed."
    )


def of_server(db: Connection, server_id: int) -> ZoneInfo | None:
    """The zone that a manager has chosen, if one has."""
    row = db.execute("SELECT time_zone FROM servers WHERE id = ?", (server_id,)).fetchone()
    return ZoneInfo(row["time_zone"]) if row and row["time_zone"] else None


def choose(db: Connection, manager: Member, zone: ZoneInfo) -> None:
    require_manager(manager)
    query = """INSERT INTO servers (id, time_zone) VALUES (?, ?)
               ON CONFLICT DO UPDATE SET time_zone = excluded.time_zone"""
    db.execute(query, (manager.server_id, zone.key))


def date_held(held_at: int | None, time_zone: str | None) -> datetime.date | None:
    """The day of a tasting. An imported one has no zone: its day is stored as noon in UTC."""
    if held_at is None:
        return None
    moment = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC) + datetime.timedelta(seconds=held_at)
    return moment.astimezone(ZoneInfo(time_zone)).date() if time_zone else moment.date()


def noon(date: datetime.date | None) -> int | None:
    """What is stored as the time of an imported tasting of this day."""
    if date is None:
        return None
    return int(datetime.datetime.combine(date, datetime.time(12), datetime.UTC).timestamp())
