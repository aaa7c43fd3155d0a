"""A server's time zone, which gives its tastings their dates and clock times their meaning."""

import datetime
import functools
import re
import zoneinfo
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process

from blindpour.languages import ENGLISH, Language, _, conventions, current_language
from blindpour.refusal import Unchanged
from blindpour.storage.names import name_key
from blindpour.storage.tasting.tasters import Member, require_manager

_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific US"
_PLACES = Path(__file__).with_name("time_zone_places.txt")


class Place(NamedTuple):
    name: str
    zone: str

    @property
    def label(self) -> str:
        """A text that `find` takes for this very zone, as a phone may send a suggestion's label."""
        zone = self.zone.replace("_", " ")
        return zone if _key(self.name) in _zone_keys(self.zone) else f"{self.name} ({zone})"


def _key(name: str) -> str:
    return re.sub(r"[-_.,']", "", name_key(name))


def _zone_keys(zone: str) -> tuple[str, str]:
    return _key(zone), _key(zone.rpartition("/")[2])


@functools.cache
def _places(language: Language) -> dict[str, list[Place]]:
    """What each name can mean, by its key. A city that a zone is named after means only that zone.

    Abbreviations and fixed offsets are left out: they are wrong half the year.
    """
    regions = _REGIONS.split()
    zones = sorted(zone for zone in zoneinfo.available_timezones() if zone.partition("/")[0] in regions)
    own: dict[str, list[Place]] = {}
    for zone in ("UTC", *zones):
        for key in _zone_keys(zone):
            own.setdefault(key, [Place(zone, zone)])
    others: dict[str, list[Place]] = {}
    for line in _PLACES.read_text("utf-8").splitlines():
        zone, _colon, names = line.partition(": ")
        if zone in zones:  # which skips the comments, and any zone that this system does not know
            for name in names.split("; "):
                others.setdefault(_key(name), []).append(Place(name, zone))
    for zone, names in conventions(language).time_zones.items():  # such as Wien or Lisboa
        if zone in zones and "city" in names:
            others.setdefault(_key(names["city"]), [Place(names["city"], zone)])
    for code, name in conventions(language).territories.items():  # such as Deutschland or España
        if places := others.get(_key(conventions(ENGLISH).territories.get(code, ""))):
            others.setdefault(_key(name), [Place(name, place.zone) for place in places])
    return own | {key: places for key, places in others.items() if key not in own}


def matching(typed: str) -> list[Place]:
    """The zones, cities and countries whose names hold this text, those that start with it first."""
    wanted, known = _key(typed), _places(current_language.get())
    keys = sorted((key for key in known if wanted in key), key=lambda key: not key.startswith(wanted))
    return list(dict.fromkeys(place for key in keys for place in known[key]))


def find(typed: str) -> ZoneInfo:
    """The zone of this name, such as Europe/Berlin, or of this capital, large city or country."""
    in_brackets = re.fullmatch(r".*\((.+/.+)\)", typed.strip())
    wanted = _key(in_brackets[1] if in_brackets else typed)
    known = _places(current_language.get())
    places = known.get(wanted, [])
    if len(places) == 1:
        return ZoneInfo(places[0].zone)
    if places:
        zones = ", ".join(f"`{place.zone}`" for place in places)
        raise Unchanged(_("That name can mean several time zones. Type yours: {zones}.", zones=zones))
    if close := process.extractOne(wanted, list(known), scorer=fuzz.ratio, score_cutoff=80):
        advice = _(
            "Did you mean `{place}`? If not, try a larger city that shares your time, in English.",
            place=known[close[0]][0].name,
        )
    else:
        advice = _(
            "Try the capital or the largest city that shares your time, in English, such as `Berlin` or "
            "`Los Angeles`."
        )
    raise Unchanged(_("No time zone has that name.") + " " + advice)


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
