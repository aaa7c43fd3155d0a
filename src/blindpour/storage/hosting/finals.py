"""A final: choosing the heats' leaders unseen, and pouring them again as a flight of their own."""

import random
from sqlite3 import Connection

from msgspec import Struct

from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.planning import final_size
from blindpour.inference.result import Result
from blindpour.inference.summary.caveats import outside_main_group
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.hosting import closing, headway, identities, opening, splitting
from blindpour.storage.reveal import overall, results
from blindpour.storage.scoring import kinds
from blindpour.storage.tasting import bringers, finalists, flights, samples, tasters, tastings
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

MOST_WITH_TIES = 8  # finalists


class Field(Struct, frozen=True):
    """The heats' scores as one dataset, by taster ids. Glasses from one bottle are one item."""

    heats: list[Flight]
    dataset: Dataset
    items: dict[int, list[int]]  # by flight id
    size: int  # of the final, which nothing secret decides
    by_flight: bool  # the heats had different tasters, so each sends its own best
    item_in: dict[int, int]  # by glass
    revealed: dict[int, Result]  # by flight id
    announced: Result | None  # the ranking of the whole field, if the channel has seen one


class Prospect(Struct, frozen=True):
    """What the host is told before they pour a final."""

    heats: list[Flight]
    size: int
    by_flight: bool
    share: int | None
    pourer: str | None
    unfinished: int  # lists or cards, in the heats that are still open
    unscored: list[int]  # glasses


def obstacle(siblings: list[Flight]) -> str | None:
    """Why these flights cannot have a final now, if they cannot."""
    heats = finalists.heats_among(siblings)
    if finalists.final_among(siblings):
        return "This tasting has its final. To pour another, cancel that one first."
    if not heats or heats[0].channel_id is None:
        return "Only a live tasting can have a final."
    if heats[0].is_calendar:
        return "A calendar ends with the ranking of all its days, and has no final."
    if any(heat.state in ("planned", "showing") for heat in heats):
        return "A final has to wait for every flight to be tasted, and for any reveal to end."
    if any(not heat.has_scores or heat.scoresheet != heats[0].scoresheet for heat in heats):
        return "A final needs flights that were all scored in points, on one scoresheet."
    return None


def _announced(db: Connection, heats: list[Flight]) -> Result | None:
    if any(heat.state != "revealed" for heat in heats):
        return None
    if len(heats) == 1:
        return results.latest(db, heats[0]).result
    whole = overall.standing(db, heats[0].tasting_id)
    return whole.stored.result if whole and len(whole.flights) == len(heats) else None


def is_too_close(db: Connection, flight: Flight) -> bool:
    """Whether the tasting is over without a clear winner, and a final could find one."""
    siblings = flights.of_tasting(db, flight.tasting_id)
    heats = finalists.heats_among(siblings)
    if obstacle(siblings) or any(heat.state != "revealed" for heat in heats):
        return False
    if closing.running_beside(db, flight):
        return False
    result = results.latest(db, heats[0]).result
    if len(heats) > 1:
        if not (whole := overall.standing(db, flight.tasting_id)):
            return False
        if not (result := whole.stored.result):
            return True
    return bool(result and result.model and result.verdict in ("close", "tie"))


def read_field(db: Connection, host: Member, flight_id: int) -> Field:
    """The heats' scores, from which the finalists are chosen. Refuses if there can be no final."""
    flight = flights.hosted(db, host, flight_id)
    siblings = flights.of_tasting(db, flight.tasting_id)
    if why := obstacle(siblings):
        raise Refusal(why)
    if closing.running_beside(db, flight):
        raise Refusal("This channel has started another tasting since, so this one can have no final.")
    heats = finalists.heats_among(siblings)
    pours = samples.pours(sample for heat in heats for sample in samples.of(db, heat).values())
    item_in = {glass: item for item, glasses in pours.items() for glass in glasses}
    ratings, items, attendance = [], {}, set()
    for heat in heats:
        counted = sorted(kinds.counted(db, heat), key=lambda one: (one.glass, one.taster_id))
        own = [
            Rating(who, item_in[glass], mark.score)
            for who, _, glass, mark in counted
            if mark.score is not None
        ]
        attendance |= {(heat.id, rating.taster) for rating in own}
        ratings += own
        items[heat.id] = sorted({rating.item for rating in own})
    scored = list(dict.fromkeys(rating.item for rating in ratings))
    if len(scored) < 2:
        raise Refusal("A final needs scores for two different drinks. Nothing was changed.")
    by_flight = len(heats) > 1 and (heats[0].plan == "flights" or bool(outside_main_group(attendance)))
    size = final_size(sum(len(samples.poured(db, heat)) for heat in heats))
    dataset = Dataset(heats[0].scale, scored, ratings)
    item_in = {glass: item for glass, item in item_in.items() if item in scored}
    revealed = {}
    for heat in heats:
        if heat.state == "revealed" and (result := results.latest(db, heat).result):
            revealed[heat.id] = result
    size = max(size, len(heats)) if by_flight else size
    return Field(heats, dataset, items, size, by_flight, item_in, revealed, _announced(db, heats))


def _share(heat: Flight, size: int) -> int | None:
    """A taster's share of the final, which is no larger than their share of a heat. None for all glasses."""
    return heat.share if heat.share and heat.share < size else None


def prospect(db: Connection, host: Member, flight_id: int) -> Prospect:
    field = read_field(db, host, flight_id)
    last = field.heats[-1]
    query = "SELECT name FROM tasters WHERE id = ? AND user_id"
    pourer = db.execute(query, (last.pourer_id,)).fetchone()
    still_open = [heat for heat in field.heats if heat.state == "open"]
    unfinished = {taster_id for heat in still_open for taster_id in headway.unfinished_tasters(db, heat)}
    query = """SELECT glass FROM samples WHERE flight_id = ? AND NOT voided AND NOT EXISTS (
                   SELECT 1 FROM servings JOIN seats ON seats.id = seat_id
                   WHERE sample_id = samples.id AND score IS NOT NULL AND NOT excluded) ORDER BY glass"""
    unscored = [glass for heat in field.heats for (glass,) in db.execute(query, (heat.id,))]
    share = _share(last, field.size)
    return Prospect(
        field.heats, field.size, field.by_flight, share, pourer and pourer[0], len(unfinished), unscored
    )


def _ranks(field: Field, result: Result) -> dict[int, int]:
    """The rank of each of the field's items in a result, best first."""
    return {field.item_in[one.id]: one.rank for one in result.items if one.rank and one.id in field.item_in}


def leaders(field: Field, result: Result) -> list[int]:
    """The items that go through. A tie for the last place takes all along, once everyone has seen it."""
    ranks = _ranks(field, result)
    order = list(ranks)
    if field.by_flight:
        winners, tied = [], []
        for heat_id, items in field.items.items():
            best = sorted(items, key=order.index)[:1]
            if own := field.revealed.get(heat_id):  # whoever was announced, even if a joint fit differs
                best = [item for item, rank in _ranks(field, own).items() if rank == 1]
            winners += best[:1]
            tied += best[1:]
        size = max(field.size, min(len({*winners, *tied}), MOST_WITH_TIES))
        return list(dict.fromkeys(winners + tied + order))[:size]
    if all(heat.state == "revealed" for heat in field.heats):
        last_rank = ranks[order[: field.size][-1]]
        tied = [item for item in order[field.size : MOST_WITH_TIES] if ranks[item] == last_rank]
        return order[: field.size] + tied
    return order[: field.size]


def close_heats(db: Connection, host: Member, flight_id: int) -> Field:
    """Stop the scoring, so that every score is either counted towards the final or refused."""
    for heat in read_field(db, host, flight_id).heats:
        identities.take_suggestions(db, heat)
        if heat.state == "open":
            closing.close(db, host, heat.id)
    return read_field(db, host, flight_id)


def pour(
    db: Connection, host: Member, flight_id: int, fitted: Dataset, result: Result, pourer: Member | None
) -> Flight:
    """Open the final, with the leaders in random order. Without `pourer` it is the heats', or the host."""
    field = read_field(db, host, flight_id)
    if field.dataset != fitted or any(heat.state == "open" for heat in field.heats):
        raise Refusal("The scores changed meanwhile, so no final was poured. Please try again.")
    last = field.heats[-1]
    pourer_id = tasters.enrol(db, pourer or host)
    if not pourer and prospect(db, host, flight_id).pourer:
        pourer_id = last.pourer_id or pourer_id
    if not last.name:
        results.mark_unposted(db, last, name="Heats")
    earlier = sum(one.is_final for one in flights.of_tasting(db, last.tasting_id))
    final = splitting.add_flight(db, last, f"Final {earlier + 1}" if earlier else "Final")
    chosen = leaders(field, result)
    random.SystemRandom().shuffle(chosen)
    contents = samples.of_tasting(db, last)
    for item in chosen:
        bottle_id = samples.bottle_in(db, contents[item])
        rows.update(db, "samples", samples.append(db, final).id, bottle_id=bottle_id)
    tastings.change(db, final, is_gathering=False)
    share = _share(last, len(chosen))
    final = flights.change(
        db,
        final,
        is_final=True,
        planned_glasses=len(chosen),
        plan="shares" if share else last.plan and "orders",
        share=share,
        questions="[]",
        pourer_id=pourer_id,
        bagger_id=None,
    )
    return opening.open_one(db, host, final.id)


def pouring_list(db: Connection, final: Flight) -> dict[int, str]:
    """What to pour into each glass. A bottle that the bot dealt goes by its bag or its name."""
    found = {}
    counted, labels = samples.poured(db, final), bringers.bottle_labels(db, final)
    for glass, source in finalists.sources(db, final).items():
        what = f"the same as glass {source.glass}"
        if source.bag:
            is_bagged = flights.get(db, final.server_id, source.flight_id).bagger_id
            what = f"bag {source.bag}" if is_bagged else labels.get(source.bottle_id or 0, what)
        if glass in counted:
            found[glass] = f"{what} (voided since, so it will not count)" if source.voided else what
    return found
