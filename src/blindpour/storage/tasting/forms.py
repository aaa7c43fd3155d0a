"""The glasses as a host's form shows them: which share a form, and what stays hidden from that host."""

import hashlib
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.tasting import flights, samples, tasters
from blindpour.storage.tasting.bottles import FIELDS, Field
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.samples import Sample
from blindpour.storage.tasting.tasters import Member


class LinesChanged(Refusal):
    """What a form showed has been changed elsewhere while it lay open."""

    def __init__(self) -> None:
        super().__init__(
            _("These lines have changed since you opened the form. Open it again: nothing was saved.")
        )


class Hidden(Struct, frozen=True):
    """Stands for something that another person typed, until the reveal."""


Value = str | float | Hidden | None


Columns = dict[Field, dict[int, Value]]  # a form's boxes, each by glass


def fingerprint(contents: Columns) -> str:
    """Hash what a form shows, so that its submission can tell what was changed and by whom."""
    visible: list[object] = []
    for field, values in contents.items():
        visible.append(min(values, default=0))  # the glass that a list without numbers starts at
        visible += [(field, glass, value) for glass, value in values.items() if value not in (None, Hidden())]
    return hashlib.sha256(msgspec.json.encode(visible)).hexdigest()[:16]


def in_one_form(db: Connection, flight: Flight) -> list[Flight]:
    """The flights whose glasses are named together with this one's: as many as a form holds.

    For a revealed flight those are revealed too. For any other they are this one and those that follow, so
    that names which were meant for it can never land on glasses that are public.
    """
    siblings = [one for one in flights.of_tasting(db, flight.tasting_id) if not one.hides_its_drinks]
    if flight.hides_its_drinks:
        flight = next((one for one in siblings if one.state in flights.UNFINISHED), siblings[0])
    together: list[Flight] = []
    lines = 0
    for other in siblings:
        belongs = other.state == "revealed"
        if flight.state != "revealed":
            belongs = other.id > flight.id and other.state in flights.UNFINISHED
        if not belongs and other.id != flight.id:
            continue
        glasses = len(samples.by_glass(db, other))
        if lines + glasses > limits.GLASSES:
            if other.id > flight.id:
                break
            together, lines = [], 0
        together.append(other)
        lines += glasses
    return together


def own_glasses(db: Connection, host: Member, flight_id: int) -> list[int]:
    """Those of the form's glasses that are this flight's. A final has none: it is named through its heats."""
    flight = flights.hosted(db, host, flight_id)
    return [] if flight.is_final else list(samples.by_glass(db, flight))


def voided_in_form(db: Connection, host: Member, flight_id: int) -> list[int]:
    together = in_one_form(db, flights.hosted(db, host, flight_id))
    contents = [sample for flight in together for sample in samples.by_glass(db, flight).values()]
    return [sample.glass for sample in contents if sample.voided]


def contents_seen_by(db: Connection, host: Member, flight_id: int) -> Columns:
    """What this host may see of the glasses in the flight's form."""
    together = {flight.id: flight for flight in in_one_form(db, flights.hosted(db, host, flight_id))}
    host_id = tasters.find(db, host)

    def seen(sample: Sample, field: Field) -> Value:
        value: str | float | None = getattr(sample, field)
        if samples.is_public(together[sample.flight_id], sample) or sample.is_typed_by(host_id, field):
            return value
        # That a secret bottle has no price could give it away as surely as its price.
        is_secret = sample.name is not None and not sample.is_typed_by(host_id)
        return Hidden() if is_secret or value is not None else None

    contents = [sample for flight in together.values() for sample in samples.by_glass(db, flight).values()]
    contents.sort(key=lambda sample: sample.glass)
    return {field: {sample.glass: seen(sample, field) for sample in contents} for field in FIELDS}
