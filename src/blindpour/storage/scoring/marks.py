"""What tasters give their glasses, and what each kind of scoresheet must provide to store and count that."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from sqlite3 import Connection, Cursor
from typing import NamedTuple

from msgspec import Struct, structs

from blindpour.inference.dataset import AnyDataset
from blindpour.inference.scoresheet import Scoresheet
from blindpour.inference.triangle import Trial

SeatGlass = tuple[int, int]  # a seat's id and a glass


class Mark(Struct, frozen=True, gc=False):
    """What one taster gave one glass."""

    score: float | None = None
    parts: tuple[float | None, ...] = ()  # in the scoresheet's order, as are the comments on them
    comments: tuple[str | None, ...] = ()
    place: float | None = None
    trial: Trial | None = None

    @property
    def figure(self) -> float | None:
        """The one number in it that a result counts, by which two copies of a tasting are known."""
        return float(self.trial.is_right) if self.trial else self.place or self.score


class Counted(NamedTuple):
    taster_id: int
    alias: int
    glass: int
    mark: Mark


class Serving(Struct, frozen=True):
    glass: int
    score: float | None = None
    skipped: bool = False
    locked: int | None = None  # see `locks`
    note: str | None = None
    parts: dict[int, float] = {}  # by the part's number, as are the comments
    comments: dict[int, str] = {}
    settled: bool = False  # by a mark that is no score, such as a place
    on_paper: bool = False  # a host has keyed it in

    @property
    def unfinished(self) -> bool:
        return bool(self.parts) and self.score is None

    @property
    def is_fixed(self) -> bool:
        """Whether it is beyond its taster's changing."""
        return bool(self.locked) or self.on_paper

    @property
    def done(self) -> bool:
        return self.score is not None or self.skipped or self.settled


class Cups(Struct, frozen=True):
    """A triangle test's cups as their taster knows them."""

    codes: tuple[int, ...] = ()
    pick: int | None = None
    prefers_pick: bool | None = None


class Person(Struct, frozen=True):
    guest: int
    name: str
    entries: dict[int, Serving]  # one for every glass that they are to taste, in their order
    only_lends: bool = False  # the phone's owner has said that they are not tasting
    awaits_list: bool = False  # there is a plan, and they may ask for their glasses
    groups: list[list[int]] = []  # their ranking so far: groups of equal glasses, from the favourite down
    late: list[int] = []  # glasses that came after they had finished their ranking
    cups: Cups = Cups()

    @property
    def waiting(self) -> list[int]:
        return [glass for glass, entry in self.entries.items() if not entry.done]

    @property
    def skipped(self) -> list[int]:
        return sorted(glass for glass, entry in self.entries.items() if entry.skipped)

    @property
    def has_stopped(self) -> bool:
        """Whether their ranking ends with glasses that share the last place."""
        return bool(self.groups) and len(self.groups[-1]) > 1

    @property
    def has_begun(self) -> bool:
        return any(entry.done or entry.parts for entry in self.entries.values())

    def hiding(self, on_paper: Iterable[int]) -> "Person":
        """This person, with these glasses done and their marks hidden: the ballot may be a namesake's."""
        hidden = {
            glass: Serving(glass, settled=True, on_paper=True) for glass in self.entries.keys() & on_paper
        }
        return structs.replace(self, entries=self.entries | hidden, groups=[], late=[])

    def settling(self, glasses: Iterable[int]) -> "Person":
        """This person, with these glasses done although they have no score."""
        done = self.entries.keys() & glasses
        settled = {glass: structs.replace(self.entries[glass], settled=True) for glass in done}
        return structs.replace(self, entries=self.entries | settled)


@dataclass
class Marks(ABC):
    """One flight's marks. Who may read or write them, and when, is up to the caller."""

    db: Connection
    flight_id: int
    sheet: Scoresheet
    with_comments: bool = True  # a large competition's take 100 MB

    @abstractmethod
    def read(
        self, taster_id: int | None = None, without: Set[SeatGlass] = frozenset()
    ) -> dict[SeatGlass, Mark]:
        """Everyone's marks or one taster's, as if the glasses in `without` had not been tasted."""

    @abstractmethod
    def add(self, given: Mapping[SeatGlass, Mark]) -> None:
        """Store marks from paper or a file, whose servings and scores are in."""

    @abstractmethod
    def on_pad(self, taster_id: int, person: Person) -> Person:
        """Fill in what their pad shows of their marks, besides their scores."""

    @abstractmethod
    def dataset(self, counted: list[Counted], item_in: dict[int, int]) -> AnyDataset:
        """The marks that count, as a result's input. `item_in` gives each glass's item."""

    @property
    @abstractmethod
    def dataset_type(self) -> type[AnyDataset]:
        """What a stored dataset is read back as."""

    @cached_property
    def sample_ids(self) -> dict[int, int]:
        """By glass."""
        return dict(
            self.db.execute("SELECT glass, id FROM samples WHERE flight_id = ?", (self.flight_id,)).fetchall()
        )

    def select(self, columns: str, condition: str, taster_id: int | None) -> Cursor:
        """Query `marks` for everyone or one taster. Each row starts with its seat's id and its glass."""
        whose = "AND taster_id = :taster" if taster_id else ""
        query = f"""SELECT seat_id, glass, {columns}
                    FROM seats JOIN marks ON seat_id = seats.id JOIN samples ON samples.id = sample_id
                    WHERE seats.flight_id = :flight {whose} AND {condition}"""
        return self.db.execute(query, {"flight": self.flight_id, "taster": taster_id})


def items(item_in: dict[int, int]) -> list[int]:
    return list(dict.fromkeys(item_in.values()))


def insert(db: Connection, marks: Iterable[tuple[int, int, str, int, float | None, str | None]]) -> None:
    query = """INSERT INTO marks (seat_id, sample_id, kind, number, value, comment) VALUES (?, ?, ?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET value = excluded.value"""
    db.executemany(query, marks)
