"""What guesses have earned, in one flight and over many. All of it is secret until the reveal."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection

from msgspec import Struct, json

from blindpour.languages import current_language
from blindpour.storage.db import rows
from blindpour.storage.questions import POINTS, Answer, Question
from blindpour.storage.tasting import samples, seats
from blindpour.storage.tasting.flights import Flight


class Guess(Struct, frozen=True):
    seat_id: int
    taster_id: int
    taster: str
    glass: int
    question: Question
    value: Answer
    answer: Answer | None  # until the host enters it
    counts: bool  # its maker was blind to the glass

    @property
    def points(self) -> float:
        return self.question.points(self.value, self.answer) if self.counts and self.answer is not None else 0


class Tally(Struct, frozen=True):
    taster_id: int
    name: str
    points: float
    possible: int  # in the flights that they guessed in
    flights: int = 1


class RunningTotals(Struct, frozen=True):
    tallies: list[Tally] = []
    fingerprint: bytes = b""  # of what they were worked out from


class Game(Struct, frozen=True):
    """One flight's guesses, without those of voided glasses, left-out tasters and dropped questions."""

    guesses: list[Guess] = []
    possible: int = 0  # for a perfect guess at everything that has an answer

    def tallies(self) -> list[Tally]:
        """Everyone who is in the running, best first. Nobody is until there are answers."""
        earned: dict[tuple[int, str], float] = defaultdict(float)
        for guess in self.guesses:
            if guess.counts and self.possible:
                earned[guess.taster_id, guess.taster] += guess.points
        return _best_first(Tally(*who, round(points, 6), self.possible) for who, points in earned.items())


def _best_first(tallies: Iterable[Tally]) -> list[Tally]:
    return sorted(tallies, key=lambda tally: (-tally.points, tally.taster_id))


def load_game(db: Connection, flight: Flight, seat_ids: list[int] | None = None) -> Game:
    """Load a flight's guesses, or those of some seats, each beside its answer."""
    if not (questions := {question.id: question for question in flight.game}):
        return Game()
    answers = {}
    for glass, sample in samples.by_glass(db, flight).items():
        for question in questions.values():
            if not sample.voided and (answer := sample.answer_to(question)) is not None:
                answers[glass, question.id] = answer
    query = """SELECT seat_id, taster_id, glass, number, value, counts
               FROM seats JOIN marks ON seat_id = seats.id JOIN samples ON samples.id = sample_id
               WHERE seats.id IN (SELECT value FROM json_each(?)) AND kind = 'guess'
               AND NOT excluded AND NOT voided"""
    guesses, names = [], seats.names(db, flight)
    chosen = rows.to_json(list(names) if seat_ids is None else seat_ids)
    for seat_id, taster_id, glass, number, value, counts in db.execute(query, (chosen,)):
        if number in questions:
            name, question, answer = names[seat_id], questions[number], answers.get((glass, number))
            guesses.append(Guess(seat_id, taster_id, name, glass, question, value, answer, bool(counts)))
    order = list(questions)
    guesses.sort(key=lambda guess: (guess.glass, order.index(guess.question.id), guess.seat_id))
    return Game(guesses, POINTS * len(answers))


def totals(db: Connection, flights: Iterable[Flight]) -> list[Tally]:
    """Each person's points over these flights, best first. Unrevealed and anonymous flights add nothing."""
    found: dict[int, Tally] = {}
    for flight in flights:
        if flight.state != "revealed" or flight.anonymous:
            continue
        for new in load_game(db, flight).tallies():
            old = found.get(new.taster_id, Tally(new.taster_id, new.name, 0, 0, 0))
            points, possible = round(old.points + new.points, 6), old.possible + new.possible
            found[new.taster_id] = Tally(new.taster_id, new.name, points, possible, old.flights + 1)
    return _best_first(found.values())


def running_totals(db: Connection, flights: list[Flight], known: RunningTotals | None) -> RunningTotals:
    """`totals`, without reading every guess again if the `known` ones still hold.

    Guessing ends at the reveal. After it only the revision, the questions, glasses and people can change.
    """
    counted = [
        flight for flight in flights if flight.state == "revealed" and flight.game and not flight.anonymous
    ]
    query = """SELECT json_group_array(json_array(seats.id, taster_id, excluded, name))
               FROM seats JOIN tasters ON tasters.id = taster_id WHERE flight_id = ?"""
    digest = hashlib.sha256(current_language.get().code.encode())  # for names such as "Former member"
    for flight in counted:
        (people,) = db.execute(query, (flight.id,)).fetchone()
        digest.update(
            json.encode([flight.id, flight.revision, flight.game, samples.by_glass(db, flight), people])
        )
    if known and known.fingerprint == digest.digest():
        return known
    return RunningTotals(totals(db, counted), digest.digest())
