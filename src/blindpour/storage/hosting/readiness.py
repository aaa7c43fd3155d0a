"""What is missing before a step that cannot be taken back: a reveal, or pouring a final.

Any host may read it. It tells who has done how much, and never a mark or what is in a glass.
"""

from sqlite3 import Connection
from typing import Literal

from msgspec import Struct, structs

from blindpour.storage.hosting import ballots, finals, headway, identities, tables
from blindpour.storage.hosting.identities import LooseEnds
from blindpour.storage.hosting.tables import Table
from blindpour.storage.questions import Question
from blindpour.storage.tasting import finalists, flights, lists, samples, seats
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

Step = Literal["reveal", "show", "final"]  # a show is a reveal one by one


class Awaited(Struct, frozen=True):
    name: str
    done: int
    due: int


class Missing(Struct, frozen=True):
    flight: Flight
    step: Step
    alongside: list[Flight]  # the tasting's others that are tasted and not revealed
    skips_final: bool
    unfinished: list[Awaited]
    ballots_out: dict[int, list[str]]  # names, by the id of their flight
    too_few: int | None  # the number of tasters, if a result can show nothing with them
    untasted: list[int]
    dropped: int  # other entries without a mark that counts. Their numbers would tell who made them
    unnamed: list[int]
    unanswered: list[Question]
    people: LooseEnds


def _expected(db: Connection, table: Table) -> dict[int, str]:
    """By taster id, who is expected without having begun: those on paper, and whoever tasted just before."""
    flight, found = table.flight, {}
    if not flight.plan:  # or else they have lists
        found = {typed.person: typed.name for typed in ballots.on_paper(db, flight)}
    earlier = [one for one in table.flights if one.id < flight.id and samples.any_scored(db, one)]
    earlier = finalists.heats_among(earlier)
    if flight.is_calendar or flight.plan == "flights":
        earlier = []
    for before in earlier if flight.is_final else earlier[-1:]:
        for seat in seats.at_table(db, before):
            # Whoever is left out by pseudonym must not be followed.
            if seat.done and (flight.anonymous or not seat.excluded):
                found.setdefault(seat.taster_id, seat.name)
    query = """SELECT taster_id FROM seats WHERE flight_id = ?1 AND (excluded OR only_lends OR ?2
               AND EXISTS (SELECT 1 FROM servings WHERE seat_id = seats.id))"""
    excused = {taster_id for (taster_id,) in db.execute(query, (flight.id, bool(flight.plan)))}
    excused |= {seat.taster_id for seat in table.tasters}
    if flight.is_final:
        excused.add(flight.pourer_id)
    return {taster_id: name for taster_id, name in found.items() if taster_id not in excused}


def _awaited(db: Connection, ending: list[Table]) -> tuple[list[Awaited], dict[int, list[str]]]:
    """Those who have not finished these flights and, apart from them, the ballots that are not keyed in."""
    unfinished: dict[int, Awaited] = {}
    ballots_out: dict[int, list[str]] = {}
    for table in ending:
        on_paper = {typed.person for typed in ballots.on_paper(db, table.flight)}
        behind = {one.taster_id: Awaited(one.name, one.done, table.due(one)) for one in table.unfinished}
        for taster_id, name in _expected(db, table).items():
            behind[taster_id] = Awaited(name, 0, table.usually_due)
        for taster_id, one in behind.items():
            if taster_id in on_paper and not one.done:
                ballots_out.setdefault(table.flight.id, []).append(one.name)
            else:
                so_far = unfinished.get(taster_id, Awaited(one.name, 0, 0))
                unfinished[taster_id] = Awaited(one.name, so_far.done + one.done, so_far.due + one.due)
    return list(unfinished.values()), ballots_out


def _untasted(db: Connection, table: Table) -> list[int]:
    """The glasses that nobody who counts has got to."""
    flight = table.flight
    if flight.has_scores:
        query = f"""SELECT glass FROM weighed_servings AS servings
                    WHERE flight_id = ? AND left_out IS NOT 'excluded' AND {seats.DONE}"""
        reached = {glass for (glass,) in db.execute(query, (flight.id,))}
    elif flight.plan:  # a place or a pick is given by choosing a glass, so only the lists may tell
        listed = lists.by_seat(db, flight)
        begun = [seat for seat in table.seats if seat.done and not seat.excluded]
        reached = {glass for seat in begun for glass in listed.get(seat.id, [])}
    else:
        return []
    return [glass for glass in table.glasses if glass not in reached]


def _dropped(db: Connection, counting: list[Flight], untasted: list[int]) -> int:
    """How many entries were tasted, and yet have no mark that counts."""
    marked = {one.glass for flight in counting for one in identities.marks_to_count(db, flight)}
    pours = samples.pours(sample for flight in counting for sample in samples.by_glass(db, flight).values())
    return sum(marked.isdisjoint(glasses) and not set(glasses) <= set(untasted) for glasses in pours.values())


def _judges(db: Connection, judged: list[Flight]) -> set[int]:
    return {seat.taster_id for flight in judged for seat in seats.at_table(db, flight) if seat.done}


def before(db: Connection, host: Member, flight_id: int, step: Step) -> Missing:
    flight = flights.hosted(db, host, flight_id)
    siblings = flights.of_tasting(db, flight.tasting_id)
    counting = finalists.heats_among(siblings) if step == "final" else [flight]
    counted = [tables.load(db, host.server_id, one.id) for one in counting]
    unfinished, ballots_out = _awaited(db, [one for one in counted if one.flight.state != "revealed"])
    untasted = [glass for table in counted for glass in _untasted(db, table)]
    can_drop = step == "final" or flight.own_scores_out or flight.plan == "shares"
    # In a final that only some have scored, the count would tell that one of them has made a finalist.
    is_telling = flight.is_final and bool(unfinished or ballots_out)
    people = identities.loose_ends(db, host, counting[0].id, one_by_one=step == "show")
    if flight.is_final and _judges(db, [flight]) <= _judges(db, finalists.heats_among(siblings)):
        people = structs.replace(people, absent=[])  # the check before the final has asked about these judges
    return Missing(
        flight,
        step,
        alongside=[one for one in siblings if one.state in ("open", "closed") and one not in counting],
        skips_final=step != "final" and finals.is_due(db, flight),
        unfinished=unfinished,
        ballots_out=ballots_out,
        too_few=headway.too_few(db, flight),
        untasted=untasted,
        dropped=_dropped(db, counting, untasted) if can_drop and not is_telling else 0,
        # In a show, names can be typed as the bottles are unwrapped.
        unnamed=counted[0].unnamed if step == "reveal" else [],
        unanswered=[] if step == "final" else [one for one in counted[0].unanswered if _is_entered(one)],
        people=people,
    )


def _is_entered(question: Question) -> bool:
    """Whether its answers are entered apart from the glasses' names."""
    return question.is_typed or question.kind == "price"
