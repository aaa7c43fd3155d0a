"""A flight: glasses that open, close and are revealed together. Finding one, and who may score or host it."""

from sqlite3 import Connection
from typing import Literal

from msgspec import Struct, json, structs

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import UNSCORED, Kind, Part, Scoresheet, scored
from blindpour.languages import N_, _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.db import rows
from blindpour.storage.questions import Question
from blindpour.storage.tasting import flight_names, options, tasters
from blindpour.storage.tasting.flight_names import StockKind
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member

State = Literal["planned", "open", "closed", "showing", "revealed", "cancelled"]
# Each taster has their own order of every glass, of a share of them, or of the flights that they were given.
Plan = Literal["orders", "shares", "flights"]
PLAN_OPTIONS: dict[Plan | None, list[Option]] = {
    None: [],
    "orders": [Option.PLAN],
    "shares": [Option.PLAN, Option.SHARES],
    "flights": [Option.PLAN, Option.GIVEN_FLIGHTS],
}
UNFINISHED: tuple[State, ...] = ("planned", "open", "closed", "showing")
REPAIRABLE: tuple[State, ...] = ("planned", "open", "closed", "revealed")
LIVE: tuple[State, ...] = (*REPAIRABLE, "showing")
_STILL_IN_MIND = 3 * 24 * 60 * 60  # seconds from a tasting's start

_WRONG_STATE: dict[State, str] = {
    "planned": N_("Scoring is not open yet."),
    "open": N_("Scoring is still open."),
    "closed": N_("Scoring is closed. The host can reopen it."),
    "showing": N_("The result is being revealed."),
    "revealed": N_("The result has been revealed."),
    "cancelled": N_("That was cancelled."),
}


class WithScoresheet(Struct, frozen=True):
    """The columns of `flights` that hold a scoresheet. One without scores has only its kind."""

    kind: Kind
    parts: str  # as JSON
    low: float | None
    high: float | None
    step: float | None

    @property
    def scoresheet(self) -> Scoresheet:
        if self.low is None or self.high is None or self.step is None:
            return UNSCORED[self.kind]
        return scored(Scale(self.low, self.high, self.step), json.decode(self.parts, type=tuple[Part, ...]))

    @property
    def has_scores(self) -> bool:
        return self.kind not in UNSCORED

    @property
    def scale(self) -> Scale:
        return self.scoresheet.scale


class Flight(WithScoresheet, frozen=True):
    """A row of `full_flights`: the flight's own columns, and then those of its tasting."""

    id: int
    tasting_id: int
    typed_name: str | None
    stock_name: StockKind | None
    stock_number: int | None
    state: State
    resumes_as: State | None
    planned_glasses: int
    questions: str  # as JSON: see `game`
    plan: Plan | None
    share: int | None
    is_final: bool
    pourer_id: int | None
    bagger_id: int | None
    opens_at: int | None  # of a calendar's day
    opens_first: bool  # when the date of its tasting comes
    closes_at: int | None
    auto_reveal: bool
    revision: int
    rescored: bool
    shown: int
    unposted: int
    last_swap: int | None

    server_id: int
    channel_id: int | None
    title: str
    category: str | None
    held_at: int | None
    host_id: int | None
    role_id: int | None
    basis: Literal["adjusted", "mean"]
    anonymous: bool
    reveal_to_me: bool
    own_scores_out: bool
    is_calendar: bool
    is_gathering: bool
    is_upcoming: bool  # planned ahead, for `held_at`
    turn: int  # the later that it began in its channel, the higher

    @property
    def stored_name(self) -> flight_names.Name | None:
        return flight_names.stored(self.typed_name, self.stock_name, self.stock_number)

    @property
    def name(self) -> str | None:
        """In the current language, and None while it is the tasting's only flight."""
        return flight_names.worded(self.typed_name, self.stock_name, self.stock_number)

    @property
    def full_title(self) -> str:
        return f"{self.title} · {self.name}" if self.name else self.title

    @property
    def can_reveal_to_me(self) -> bool:
        """Whether a taster can lock a glass and see it."""
        return self.reveal_to_me and self.allows(Option.REVEAL_TO_ME)

    @property
    def takes_late_scores(self) -> bool:
        return (self.is_calendar or self.reveal_to_me) and self.has_scores

    @property
    def game(self) -> tuple[Question, ...]:
        return json.decode(self.questions, type=tuple[Question, ...])

    @property
    def open_game(self) -> tuple[Question, ...]:
        """The questions that can still be guessed. The first reveal gives the answers away for good."""
        return () if self.revision else self.game

    @property
    def hides_its_drinks(self) -> bool:
        """Whether this is a final before its reveal, whose glasses have no names yet."""
        return self.is_final and not self.revision

    @property
    def options(self) -> set[Option]:
        """The options in use that rule others out."""
        chosen = {
            Option.CALENDAR: self.is_calendar,
            Option.LATER_DATE: self.is_upcoming,
            Option.FLIGHTS: self.typed_name or self.stock_name,
            Option.IN_FINAL: self.is_final,
            Option.GUESSING: self.open_game,
            Option.ANONYMOUS: self.anonymous,
            Option.OWN_SCORES_OUT: self.own_scores_out,
        }
        in_use = {option for option, is_on in chosen.items() if is_on}
        return in_use.union(PLAN_OPTIONS[self.plan], options.implied_by(self.scoresheet))

    def obstacle_to(self, *wanted: Option) -> str | None:
        return options.obstacle(wanted, self.options)

    def allows(self, *wanted: Option) -> bool:
        return not self.obstacle_to(*wanted)

    def require_room_for(self, *wanted: Option) -> None:
        if why := self.obstacle_to(*wanted):
            raise Unchanged(why)

    def require(self, *states: State) -> None:
        if self.state not in states:
            raise WrongState(self)


class WrongState(Unchanged):
    """The flight has moved on, or has not got that far."""

    def __init__(self, flight: Flight) -> None:
        why = _(_WRONG_STATE[flight.state])
        if flight.is_upcoming and flight.state == "planned":
            why = _(
                "This tasting is planned for {time}, and is not open yet.", time=f"<t:{flight.held_at}:f>"
            )
        super().__init__(why)
        self.flight = flight


def scoresheet_columns(scoresheet: Scoresheet) -> dict[str, object]:
    """The columns of `flights` that hold it, for a new flight or a change."""
    low, high, step = structs.astuple(scoresheet.scale) if scoresheet.has_scores else (None,) * 3
    return {
        "kind": scoresheet.kind,
        "parts": rows.to_json(scoresheet.parts),
        "low": low,
        "high": high,
        "step": step,
    }


def get(db: Connection, server_id: int, flight_id: int) -> Flight:
    """The flight of this id, provided that it belongs to the server."""
    query = "SELECT * FROM full_flights WHERE server_id = ? AND id = ?"
    for flight in rows.select(db, Flight, query, server_id, flight_id):
        return flight
    raise Refusal(_("That tasting is not here any more."))


def of_tasting(db: Connection, tasting_id: int) -> list[Flight]:
    """All of a tasting's flights, in their order."""
    return rows.select(db, Flight, "SELECT * FROM full_flights WHERE tasting_id = ? ORDER BY id", tasting_id)


def sibling(db: Connection, server_id: int, flight_id: int, other_id: int) -> Flight:
    """Another flight of the same tasting, such as one picked in a menu."""
    for other in of_tasting(db, get(db, server_id, flight_id).tasting_id):
        if other.id == other_id:
            return other
    raise Refusal(_("That flight is not here any more."))


def with_glass(db: Connection, flight: Flight, glass: int) -> Flight:
    """The flight of the same tasting that holds this glass, or else the given one."""
    if flight.name is None:
        return flight
    query = """SELECT full_flights.* FROM full_flights JOIN samples ON flight_id = full_flights.id
               WHERE tasting_id = ? AND glass = ?"""
    return next(iter(rows.select(db, Flight, query, flight.tasting_id, glass)), flight)


_UNSCORED_DAY = """is_calendar AND state = 'open' AND NOT EXISTS (
    SELECT 1 FROM seats JOIN servings ON seat_id = seats.id
    WHERE flight_id = full_flights.id AND score IS NOT NULL)"""
# In this order: a reveal under way, a final, the first flight that takes scores or awaits its reveal, the
# newest of a calendar's days that nobody has scored, the next to open, and the last revealed.
_AT_HAND = f"""CASE state WHEN 'showing' THEN 0 WHEN 'planned' THEN 2 WHEN 'revealed' THEN 3
    WHEN 'cancelled' THEN 4 ELSE 1 END, is_final AND state IN ('open', 'closed') DESC, {_UNSCORED_DAY},
    iif(state = 'revealed' OR {_UNSCORED_DAY}, -id, id)"""


def at_hand(db: Connection, tasting_id: int) -> Flight:
    """The flight that a tasting has got to."""
    query = f"SELECT * FROM full_flights WHERE tasting_id = ? ORDER BY {_AT_HAND} LIMIT 1"
    return rows.select(db, Flight, query, tasting_id)[0]


def find_latest(db: Connection, server_id: int, channel_id: int) -> Flight | None:
    """The flight at hand of the channel's newest tasting. A false start does not hide the last.

    A calendar gives way to a tasting that runs beside it, and one that is planned ahead to any other.
    """
    query = f"""SELECT * FROM full_flights WHERE server_id = ? AND channel_id = ?
                ORDER BY is_upcoming, state IN {UNFINISHED} DESC, state IN {UNFINISHED} AND is_calendar,
                    state != 'cancelled' OR EXISTS (
                        SELECT 1 FROM seats JOIN servings ON seat_id = seats.id
                        WHERE flight_id = full_flights.id AND (position IS NULL OR edits)
                    ) DESC, turn DESC, {_AT_HAND} LIMIT 1"""
    return next(iter(rows.select(db, Flight, query, server_id, channel_id)), None)


def latest(db: Connection, server_id: int, channel_id: int) -> Flight:
    """The flight that the channel's commands act on."""
    if flight := find_latest(db, server_id, channel_id):
        return flight
    raise Refusal(_("There is no tasting in this channel yet. Start one with `/tasting start`."))


def running(db: Connection, server_id: int, channel_id: int | None, is_calendar: bool) -> Flight | None:
    """The flight at hand of the channel's unfinished calendar or other tasting. It holds one of each."""
    query = f"""SELECT * FROM full_flights WHERE server_id = ? AND channel_id = ? AND is_calendar = ?
                AND state IN {UNFINISHED} AND NOT is_upcoming ORDER BY {_AT_HAND} LIMIT 1"""
    return next(iter(rows.select(db, Flight, query, server_id, channel_id, is_calendar)), None)


def upcoming(db: Connection, server_id: int, channel_id: int | None) -> list[Flight]:
    """The flight at hand of each tasting that is planned ahead in the channel, the soonest first."""
    query = """SELECT min(id) FROM full_flights WHERE server_id = ? AND channel_id = ? AND is_upcoming
               AND state = 'planned' GROUP BY tasting_id ORDER BY held_at, tasting_id"""
    return [get(db, server_id, first) for (first,) in db.execute(query, (server_id, channel_id)).fetchall()]


def in_question(db: Connection, server_id: int, channel_id: int, now: int) -> list[Flight]:
    """What a command may mean: `latest`, and with a calendar the tasting that runs or just ran beside it."""
    flight = latest(db, server_id, channel_id)
    if not (calendar := running(db, server_id, channel_id, is_calendar=True)):
        return [flight]
    if not flight.is_calendar:
        return [flight, calendar]
    query = """SELECT * FROM full_flights WHERE server_id = ? AND channel_id = ? AND NOT is_calendar
               AND state = 'revealed' AND held_at > ? ORDER BY turn DESC, id DESC LIMIT 1"""
    return [*rows.select(db, Flight, query, server_id, channel_id, now - _STILL_IN_MIND), calendar]


def may_host(db: Connection, member: Member, flight: Flight) -> bool:
    """Whether the member is its host, a co-host or a server manager."""
    taster_id = tasters.find(db, member)
    if member.is_manager or (taster_id and taster_id == flight.host_id):
        return True
    query = "SELECT 1 FROM cohosts WHERE tasting_id = ? AND taster_id = ?"
    return db.execute(query, (flight.tasting_id, taster_id)).fetchone() is not None


def hosted(db: Connection, member: Member, flight_id: int, *states: State) -> Flight:
    """The flight, provided that this member may run it and that it is in one of these states."""
    flight = get(db, member.server_id, flight_id)
    if not may_host(db, member, flight):
        raise Refusal(_("Only the host, a co-host or a server manager can do that."))
    if states:
        flight.require(*states)
    return flight


def open_to(db: Connection, member: Member, flight_id: int, *also: State) -> Flight:
    """The flight, provided that this member may score it, and that it is open or in one of these states."""
    flight = get(db, member.server_id, flight_id)
    flight.require("open", *also)
    if flight.role_id not in (None, member.server_id, *member.role_ids):  # the server's id is @everyone's
        if not member.role_ids:  # not even @everyone, so Discord has yet to send the server's roles
            raise Refusal(
                _("That was **not saved**: the bot is still starting. Please try again in a moment.")
            )
        raise Refusal(_("The host has limited scoring to {role}.", role=f"<@&{flight.role_id}>"))
    return flight


def change(db: Connection, flight: Flight, **columns: object) -> Flight:
    """Set columns of the flight's own row, and return it as it now stands."""
    rows.update(db, "flights", flight.id, **columns)
    return get(db, flight.server_id, flight.id)
