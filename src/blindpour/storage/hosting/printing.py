"""Who is on paper, and what is printed for them: glass numbers and scoresheets, never what is in a glass."""

from collections.abc import Collection
from sqlite3 import Connection

from blindpour.inference.pdf.paper import PaperSize, Print, Printout
from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import ballot_lines
from blindpour.storage.db import rows
from blindpour.storage.hosting import ballots
from blindpour.storage.scoring import joining
from blindpour.storage.tasting import flights, samples, seats
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

_MOST_LINES = 2000  # on all ballots; past that, each flight is printed by itself
_MOST_BALLOTS = 150


def _to_taste(db: Connection, flight: Flight) -> list[Flight]:
    flight.require("planned", "open")
    ahead = [one for one in flights.of_tasting(db, flight.tasting_id) if one.state in ("planned", "open")]
    return [one for one in ahead if one.is_final == flight.is_final and ballots.is_offered(one)]


def _have_left(db: Connection, flight: Flight) -> set[int]:
    """The ids of the tasters whose whole list was taken back, in a flight still to be tasted or in all."""
    listless = """SELECT taster_id FROM flights JOIN seats ON flight_id = flights.id
                  JOIN servings ON seat_id = seats.id WHERE tasting_id = ?1 AND plan IS NOT NULL {}
                  HAVING NOT count(position) AND NOT sum(score IS NOT NULL OR skipped)"""
    groups = ("AND state IN ('planned', 'open') GROUP BY seats.id", "GROUP BY taster_id")
    query = " UNION ".join(map(listless.format, groups))
    return {taster_id for (taster_id,) in db.execute(query, (flight.tasting_id,))}


def hand_out_lists(db: Connection, flight: Flight, named: Collection[int] = ()) -> None:
    """Give everyone on paper their lists. Someone who has left gets one only if they are `named` again."""
    absent = _have_left(db, flight).difference(named)
    present = [typed for typed in ballots.on_paper(db, flight) if typed.person not in absent]
    for each in _to_taste(db, flight):
        for typed in present if each.plan else []:
            for home_id in joining.lists_for(db, each, typed.person):
                home = flights.get(db, flight.server_id, home_id)
                rows.update(db, "seats", seats.take(db, home, typed.person), imported_as=typed.id)


def add_people(db: Connection, host: Member, flight_id: int, text: str) -> int:
    """Put the people of these lines on paper, and return how many are new. Under a plan each gets a list."""
    flight = ballots.hosted(db, host, flight_id)
    before, named = len(ballots.on_paper(db, flight)), []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            if line.strip():
                named.append(ballots.enrol(db, flight, ballot_lines.tidy_name(line)).person)
        except Refusal as refusal:
            raise Unchanged(_("Line {number}: {reason}", number=number, reason=refusal)) from None
    hand_out_lists(db, flight, named)
    return len(ballots.on_paper(db, flight)) - before


def _printout(db: Connection, host: Member, flight: Flight) -> Printout:
    pile = ballots.pile(db, host, flight.id)
    voided = [glass for glass, sample in samples.by_glass(db, flight).items() if sample.voided]
    lists = [(one.name, one.listed) for one in pile.ballots if one.listed and not one.is_in]
    if not flight.plan:
        lists.append(("", pile.glasses))
    poured = len(pile.glasses) - len(voided)
    blank_lines = min(flight.share or poured, poured) if flight.plan else 0
    words = ballot_lines.form_for(flight.scoresheet).printed()
    return Printout(flight.full_title, words, pile.glasses, voided, lists, blank_lines)


def job(db: Connection, host: Member, flight_id: int, size: PaperSize) -> Print:
    """What to print: every flight that is still to be tasted, or only this one if that would be a book."""
    flight = ballots.hosted(db, host, flight_id)
    hand_out_lists(db, flight)
    printouts = [_printout(db, host, each) for each in _to_taste(db, flight)]
    lines = [len(glasses) for printout in printouts for _name, glasses in printout.ballots]
    if sum(lines) > _MOST_LINES or len(lines) > _MOST_BALLOTS:
        printouts = [_printout(db, host, flight)]
    return Print(size, printouts)
