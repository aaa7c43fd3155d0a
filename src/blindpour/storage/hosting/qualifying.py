"""Which entries of the heats go through to a final.

A tie that the channel has seen goes through whole. Any other is settled by lot, as a larger final would
give it away.
"""

import random
from sqlite3 import Connection

from msgspec import Struct

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.planning import final_size
from blindpour.inference.result import Result
from blindpour.inference.summary.caveats import outside_main_group
from blindpour.storage.hosting import identities
from blindpour.storage.reveal import overall, results
from blindpour.storage.tasting import samples, seats
from blindpour.storage.tasting.flights import Flight

MOST_WITH_TIES = 8  # finalists


class Field(Struct, frozen=True):
    """The heats' scores as one dataset. Glasses from one bottle are one item."""

    heats: list[Flight]
    dataset: Dataset
    scored: dict[int, set[int]]  # the items that have a score, by flight id
    by_flight: bool  # the heats had different tasters, so each sends its own best
    usual_size: int  # of the final, without ties
    winners: dict[int, set[int]]  # by flight id: whoever was announced first in a heat that sends its best
    announced: dict[int, int]  # each item's rank, if the channel has seen a ranking of the whole field
    item_in: dict[int, int]  # by glass

    @property
    def qualified(self) -> int:
        """How many have earned a place, by what the channel has seen."""
        winners = set().union(*self.winners.values())
        unrevealed = [heat for heat, items in self.scored.items() if items and heat not in self.winners]
        size = max(self.usual_size, len(winners) + len(unrevealed) * self.by_flight)
        others = sorted(rank for item, rank in self.announced.items() if item not in winners)
        if last_in := others[: size - len(winners)]:
            size = len(winners) + sum(rank <= last_in[-1] for rank in others)
        return min(size, len(set().union(*self.scored.values())))

    @property
    def size(self) -> int:
        return min(self.qualified, max(self.usual_size, MOST_WITH_TIES))


class Finalists(Struct, frozen=True):
    items: list[int]  # in random order
    drawn: set[int]  # the items that took part in a lot, whether they won it or not


def _ranks(result: Result, item_in: dict[int, int]) -> dict[int, int]:
    return {item_in[one.id]: one.rank for one in result.items if one.rank and one.id in item_in}


def _announced_result(db: Connection, heats: list[Flight]) -> Result | None:
    """The ranking of the whole field, if the channel has seen one."""
    if any(heat.state != "revealed" for heat in heats):
        return None
    if len(heats) == 1:
        return results.latest(db, heats[0]).result
    whole = overall.current(db, heats[0].tasting_id)
    return whole.stored.result if whole and len(whole.flights) == len(heats) else None


def read_field(db: Connection, heats: list[Flight]) -> Field:
    pours = samples.pours(sample for heat in heats for sample in samples.by_glass(db, heat).values())
    item_in = {glass: item for item, glasses in pours.items() for glass in glasses}
    # Tasters are numbered in the order of their seats, as in a result, so that both fits come out alike.
    numbers: dict[int, int] = {}
    ratings, scored, attendance = [], {}, set()
    for heat in heats:
        for seat in seats.at_table(db, heat):
            numbers.setdefault(seat.taster_id, len(numbers))
        own = [
            Rating(numbers[one.taster_id], item_in[one.glass], one.mark.score)
            for one in identities.marks_to_count(db, heat)
            if one.mark.score is not None
        ]
        attendance |= {(heat.id, rating.taster) for rating in own}
        ratings += own
        scored[heat.id] = {rating.item for rating in own}
    by_flight = len(heats) > 1 and (heats[0].plan == "flights" or bool(outside_main_group(attendance)))
    size = final_size(sum(len(samples.poured(db, heat)) for heat in heats))
    winners = {}
    for heat in heats if by_flight else []:
        if heat.state == "revealed" and (result := results.latest(db, heat).result):
            winners[heat.id] = {item for item, rank in _ranks(result, item_in).items() if rank == 1}
    whole = _announced_result(db, heats)
    return Field(
        heats,
        Dataset(heats[0].scale, list(pours), ratings),
        scored,
        by_flight,
        usual_size=max(size, len(heats)) if by_flight else size,
        winners=winners,
        announced=_ranks(whole, item_in) if whole else {},
        item_in=item_in,
    )


def _flights_best(field: Field, ranks: dict[int, int]) -> list[set[int]]:
    """The items that share first place, for each heat that sends its best."""
    found = []
    for heat_id, items in field.scored.items():
        if field.by_flight and items:
            best = min(ranks[item] for item in items)
            found.append(field.winners.get(heat_id) or {item for item in items if ranks[item] == best})
    return found


def choose(field: Field, fit: Result | None) -> Finalists:
    """Draw the finalists. `fit` is of the field's dataset, and is needed unless a ranking was announced."""
    ranks = _ranks(fit, field.item_in) if fit else field.announced
    lot = random.SystemRandom().sample(list(ranks), len(ranks))
    flights_best = _flights_best(field, ranks)
    through = {min(tied, key=lot.index) for tied in flights_best}
    # An announced winner comes before everyone else, wherever a joint fit puts it.
    merit = ranks | dict.fromkeys(set().union(*field.winners.values()), 0)
    others = sorted((item for item in lot if item not in through), key=merit.__getitem__)
    added = others[: field.size - len(through)]
    at_the_cut = {item for item in others if added and merit[item] == merit[added[-1]]}
    through.update(added)
    drawn = set().union(*(tied for tied in [*flights_best, at_the_cut] if tied - through))
    return Finalists(random.SystemRandom().sample(list(through), len(through)), drawn)
