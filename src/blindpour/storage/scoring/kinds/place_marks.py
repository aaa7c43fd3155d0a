"""A seat's ranking in `marks`. Equal values are ties, and a null is a glass still to be placed.

Such a glass counts below the placed ones. One without a mark, skipped or added later, does not count.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.inference.dataset import Place, Places
from blindpour.inference.places import middle_places
from blindpour.languages import _
from blindpour.refusal import Unchanged
from blindpour.storage.scoring.marks import Counted, Mark, Marks, Person, SeatGlass, insert, items
from blindpour.storage.tasting import lists, samples
from blindpour.storage.tasting.flights import Flight


class Ranking(Struct, frozen=True):
    groups: list[list[int]] = []  # of equal glasses, from the favourite down
    waiting: list[int] = []

    @property
    def places(self) -> dict[int, float]:
        """Each glass's place, as it counts in a result."""
        return middle_places([*self.groups, self.waiting]) if self.groups else {}

    def without(self, glasses: set[int]) -> "Ranking":
        """The ranking less these glasses. The others move up."""
        groups = [[glass for glass in group if glass not in glasses] for group in self.groups]
        return Ranking(list(filter(None, groups)), [glass for glass in self.waiting if glass not in glasses])


class PlaceMarks(Marks):
    dataset_type = Places

    def rankings(self, taster_id: int | None = None) -> dict[int, Ranking]:
        """Everyone's rankings or one taster's, by seat id. The glasses behind a voided one move up."""
        found: dict[int, dict[float | None, list[int]]] = defaultdict(dict)
        places = self.select("value", "kind = 'place' AND NOT voided ORDER BY value, glass", taster_id)
        for seat_id, glass, value in places:
            found[seat_id].setdefault(value, []).append(glass)
        rankings = {}
        for seat_id, by_value in found.items():
            waiting = by_value.pop(None, [])
            rankings[seat_id] = Ranking(list(by_value.values()), waiting)
        return rankings

    def read(
        self, taster_id: int | None = None, without: Set[SeatGlass] = frozenset()
    ) -> dict[SeatGlass, Mark]:
        found: dict[SeatGlass, Mark] = {}
        for seat_id, ranking in self.rankings(taster_id).items():
            kept = ranking.without({glass for whose, glass in without if whose == seat_id})
            found |= {(seat_id, glass): Mark(place=place) for glass, place in kept.places.items()}
        return found

    def add(self, given: Mapping[SeatGlass, Mark]) -> None:
        places = [
            (seat, self.sample_ids[glass], mark.place) for (seat, glass), mark in given.items() if mark.place
        ]
        insert(self.db, [(seat, sample_id, "place", 0, place, None) for seat, sample_id, place in places])

    def on_pad(self, taster_id: int, person: Person) -> Person:
        ranking = next(iter(self.rankings(taster_id).values()), Ranking())
        person = person.settling(glass for group in ranking.groups for glass in group)
        late = person.waiting if ranking.groups and not ranking.waiting else []
        return structs.replace(person, groups=ranking.groups, late=late)

    def dataset(self, counted: list[Counted], item_in: dict[int, int]) -> Places:
        ratings = [Place(one.alias, item_in[one.glass], one.mark.place) for one in counted if one.mark.place]
        return Places(items(item_in), ratings)


def _with_voided(db: Connection, seat_id: int, groups: Sequence[Sequence[int]]) -> list[list[int]]:
    """Put voided glasses back where they stood, so that restoring one restores its place."""
    query = """SELECT value, glass, voided FROM marks JOIN samples ON samples.id = sample_id
               WHERE seat_id = ? AND kind = 'place' AND value IS NOT NULL ORDER BY value"""
    before: dict[float, dict[int, bool]] = defaultdict(dict)
    for value, glass, is_voided in db.execute(query, (seat_id,)):
        before[value][glass] = is_voided
    merged, at = [list(group) for group in groups], 0
    for equals in before.values():
        voided = [glass for glass in equals if equals[glass]]
        if len(voided) == len(equals):
            merged.insert(at, voided)
        elif found := [index for index, group in enumerate(merged) if equals.keys() & group]:
            at = found[0]
            merged[at] += voided
        else:  # this place was taken back, and with it those below
            break
        at += 1
    return merged if groups else []


def write(
    db: Connection,
    flight: Flight,
    seat_id: int,
    groups: Sequence[Sequence[int]],
    skipped: Sequence[int],
    late: Sequence[int] = (),
) -> None:
    """Replace the seat's ranking. The other glasses on its list wait for their places, unless `late`."""
    theirs = lists.hand_out(db, flight, seat_id)
    values = {glass: at for at, group in enumerate(_with_voided(db, seat_id, groups), 1) for glass in group}
    named = [*(glass for group in groups for glass in group), *skipped]
    for glass in named:
        if glass not in theirs:
            raise Unchanged(_("Glass {glass} is not among those to rank.", glass=glass))
        if named.count(glass) > 1:
            raise Unchanged(_("Glass {glass} is in the ranking twice.", glass=glass))
    db.execute("DELETE FROM marks WHERE seat_id = ? AND kind = 'place'", (seat_id,))
    contents = samples.by_glass(db, flight)
    for glass in {*theirs, *values}:
        key = seat_id, contents[glass].id
        query = """INSERT INTO servings (seat_id, sample_id, skipped) VALUES (?, ?, ?)
                   ON CONFLICT DO UPDATE SET skipped = excluded.skipped"""
        db.execute(query, (*key, glass in skipped))
        if glass in values or (groups and glass not in (*skipped, *late)):
            insert(db, [(*key, "place", 0, values.get(glass), None)])
