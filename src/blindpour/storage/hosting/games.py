"""The host's side of guessing: asking the questions, and entering the answers."""

from sqlite3 import Connection

from msgspec import structs

from blindpour.languages import _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage.db import rows
from blindpour.storage.hosting import naming, refilling
from blindpour.storage.names import is_respelling, name_key
from blindpour.storage.questions import BOTTLE, Answer, Question
from blindpour.storage.scoring.guesses import OVER
from blindpour.storage.tasting import bottles, flights, forms, samples, tasters
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.forms import Hidden, LinesChanged, Value
from blindpour.storage.tasting.options import Option
from blindpour.storage.tasting.tasters import Member

Answers = dict[Question, dict[int, Value]]  # by question and glass


def ask(db: Connection, host: Member, flight_id: int, questions: tuple[Question, ...]) -> list[Flight]:
    """Set the questions of this flight and the later ones. Returns those that cannot have a line-up yet."""
    flight = flights.hosted(db, host, flight_id, "planned", "open")
    if flight.revision:
        raise Refusal(_(OVER))
    questions = tuple(_keeping_its_guesses(question, flight.game, questions) for question in questions)
    if len({question.id for question in questions}) < len(questions):
        raise Unchanged(_("Two of these questions have names too alike to tell apart."))
    without_lineup = []
    for each in flights.of_tasting(db, flight.tasting_id):
        if each.id < flight.id or each.state not in ("planned", "open") or each.revision:
            continue
        if questions and each.is_final and each.id != flight.id:
            continue
        if questions:
            each.require_room_for(Option.GUESSING)
        asked = questions
        if BOTTLE in questions and (obstacle := _publish_lineup(db, each)):
            if each.id == flight.id:
                raise Refusal(obstacle)
            without_lineup.append(each)
            asked = tuple(question for question in questions if question != BOTTLE)
        _follow_choices(db, each, asked)
        flights.change(db, each, questions=rows.to_json(asked))
    return without_lineup


def _publish_lineup(db: Connection, flight: Flight) -> str | None:
    """Fix the flight's line-up, or return why that cannot be done.

    It is fixed once: a name that joined later would give away its glass.
    """
    contents = samples.by_glass(db, flight).values()
    if any(sample.in_lineup for sample in contents):
        return None
    counted = [sample for sample in contents if not sample.voided]
    if not all(sample.name for sample in counted):
        if bottles.waiting(db, flight):
            return _("Choose who pours first: the line-up is made from the glasses' names.")
        return _("Name every glass first: the line-up is made from the glasses' names.")
    if len({sample.key for sample in counted}) < 2:
        return _("A line-up needs two different drinks, or it gives the answer away.")
    db.execute("UPDATE samples SET in_lineup = NOT voided WHERE flight_id = ?", (flight.id,))
    return None


def _keeping_its_guesses(
    question: Question, before: tuple[Question, ...], now: tuple[Question, ...]
) -> Question:
    """Give a question whose name was only respelled its former id, so that it keeps its guesses."""
    names = {name_key(one.name) for one in now if one is not question}
    for old in before:
        is_free = old.kind == question.kind and name_key(old.name) not in names
        if is_free and is_respelling(old.name, question.name):
            return structs.replace(question, id=old.id)
    return question


def _follow_choices(db: Connection, flight: Flight, questions: tuple[Question, ...]) -> None:
    """Rewrite the guesses and answers that name a choice whose spelling is corrected."""
    former = {question.id: question.choices for question in flight.game}
    for question in questions:
        added = [choice for choice in question.choices if choice not in former.get(question.id, ())]
        for old in set(former.get(question.id, ())) - set(question.choices):
            if new := next((choice for choice in added if is_respelling(old, choice)), None):
                samples.respell_guesses(db, flight, question, old, new)
                for sample in samples.by_glass(db, flight).values():
                    if sample.bottle_id and sample.typed_answers.get(question.id) == old:
                        bottles.set_facts(db, sample.bottle_id, {str(question.id): new})


def answers_seen_by(db: Connection, host: Member, flight_id: int) -> Answers:
    """The answers that a host types, for the glasses of the flight's form, as far as they may see them."""
    flight, host_id = flights.hosted(db, host, flight_id), tasters.find(db, host)
    seen: Answers = {question: {} for question in flight.game if question.is_typed}
    for each in forms.in_one_form(db, flight):
        asked = {question.id for question in each.game}
        for glass, sample in samples.by_glass(db, each).items():
            for question in seen:
                if question.id in asked:
                    answer = sample.answer_to(question)
                    is_theirs = sample.is_typed_by(host_id, str(question.id))
                    is_secret = answer is not None and not is_theirs and not samples.is_public(each, sample)
                    seen[question][glass] = Hidden() if is_secret else answer
    return seen


def answer(db: Connection, host: Member, flight_id: int, before: Answers, typed: Answers) -> bool:
    """Store the answers that differ from `before`. Returns whether that revised a result."""
    flight = flights.hosted(db, host, flight_id, *flights.LIVE)
    if before != answers_seen_by(db, host, flight_id):
        raise LinesChanged
    changes: dict[Question, dict[int, Answer | None]] = {}
    for question, values in typed.items():
        for glass, value in values.items():
            old = before[question][glass]
            # Nobody may wipe out what they cannot see, and so could not type again.
            if not isinstance(value, Hidden) and value != old and (old != Hidden() or value is not None):
                changes.setdefault(question, {})[glass] = value
    glasses = {glass for entered in changes.values() for glass in entered}
    with refilling.changing(db, flight, glasses) as repair:
        for question, entered in changes.items():
            naming.write_facts(db, flight, tasters.enrol(db, host), str(question.id), entered)
    return repair.is_revised
