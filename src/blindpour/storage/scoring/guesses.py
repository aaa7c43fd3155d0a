"""Making guesses. They share the scores' secrecy, and never touch the ranking."""

from collections.abc import Mapping
from sqlite3 import Connection

from msgspec import Struct

from blindpour.languages import N_, _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.names import name_key
from blindpour.storage.questions import Answer, Question
from blindpour.storage.scoring import pads, scores
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting import samples, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

OVER = N_("The answers are out, so guessing is over.")

_GUESS = "seat_id = ? AND sample_id = ? AND kind = 'guess' AND number = ?"


class Slip(Struct, frozen=True):
    """What one person on a phone is asked, and has guessed so far."""

    pad: Pad
    guest: int
    asked: dict[int, list[Question]]  # by glass
    lineup: list[str]
    guessed: dict[tuple[int, int], Answer]  # by glass and question's id
    not_blind: list[int]  # glasses whose guesses earn nothing

    def options(self, question: Question) -> list[str]:
        return self.lineup if question.kind == "bottle" else list(question.choices)

    def is_done(self, glass: int) -> bool:
        return all((glass, question.id) in self.guessed for question in self.asked[glass])

    def first_unguessed(self, start: int | None = None) -> int | None:
        """The first glass without any guess, in their order of tasting from glass `start` on.

        One with a blank is passed over: the blank may be meant, and a pick would replace their guess.
        """
        order = list(self.pad.person(self.guest).entries)
        for glass in order[order.index(start) if start in order else 0 :]:
            asked = self.asked.get(glass)
            if asked and not any((glass, question.id) in self.guessed for question in asked):
                return glass
        return None


def lineup(db: Connection, flight: Flight) -> list[str]:
    """The names to guess from, in alphabetical order. There are none until the host publishes them."""
    if not any(question.kind == "bottle" for question in flight.game):
        return []
    names = sorted(
        sample.name for sample in samples.by_glass(db, flight).values() if sample.in_lineup and sample.name
    )
    return [name for _key, name in sorted({name_key(name): name for name in names}.items())]


def slip(db: Connection, member: Member, flight_id: int, guest: int) -> Slip:
    """Load one person's questions and guesses, or refuse if there is nothing to guess."""
    pad = pads.load(db, member, flight_id)
    flight = pad.flight
    if not flight.open_game:
        raise Refusal(_(OVER) if flight.revision else _("There is nothing to guess now."))
    asked = {}
    for glass, sample in samples.by_glass(db, flight).items():
        questions = [one for one in flight.game if one.kind != "bottle" or sample.in_lineup]
        if questions and glass in pad.person(guest).entries:
            asked[glass] = questions
    query = """SELECT glass, number, value, counts
               FROM seats JOIN marks ON seat_id = seats.id JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ? AND taster_id = ? AND kind = 'guess' AND NOT voided ORDER BY glass"""
    made = db.execute(query, (flight.id, guest or tasters.find(db, member))).fetchall()
    choices = {question.id: question.choices for question in flight.game}
    guessed = {}
    for glass, number, value, _counts in made:
        if not choices.get(number) or value in choices[number]:  # a choice that was withdrawn is asked again
            guessed[glass, number] = value
    not_blind = sorted({glass for glass, _number, _value, counts in made if not counts})
    return Slip(pad, guest, asked, lineup(db, flight), guessed, not_blind)


def save(
    db: Connection,
    member: Member,
    flight_id: int,
    guest: int,
    guesses: Mapping[tuple[int, int], Answer | None],
) -> Slip:
    """Store guesses, given by glass and question's id. None takes one back."""
    before = slip(db, member, flight_id, guest)
    for (glass, question_id), guess in guesses.items():
        if guess == before.guessed.get((glass, question_id)):
            continue
        _flight, key = scores.open_serving(db, member, Turn(flight_id, guest, glass), to_guess=True)
        question = next((one for one in before.asked.get(glass, []) if one.id == question_id), None)
        if not question or not (question.is_number or guess in before.options(question)):
            raise Refusal(_("The host has changed the questions. Open your pad again: nothing was saved."))
        _write(db, key, glass, question, guess)
    return slip(db, member, flight_id, guest)


def _write(
    db: Connection, key: tuple[int, int], glass: int, question: Question, guess: Answer | None
) -> None:
    """Store or remove one guess. It counts if its maker is still blind to the glass now."""
    if guess == 0 and question.kind == "price":
        raise Unchanged(_("A price must be more than 0. To pass, leave it empty."))
    is_blind, mark = scores.is_blind(db, *key), (*key, question.id)
    if not is_blind and db.execute(f"SELECT 1 FROM marks WHERE {_GUESS} AND counts", mark).fetchone():
        raise Unchanged(_("You have seen glass {glass}'s answer since, so that guess stays.", glass=glass))
    db.execute(f"DELETE FROM marks WHERE {_GUESS}", mark)
    if guess is not None:
        query = """INSERT INTO marks (seat_id, sample_id, number, kind, value, counts)
                   VALUES (?, ?, ?, 'guess', ?, ?)"""
        db.execute(query, (*mark, guess, is_blind))
