"""What any member may try, in the database and in the model."""

from blindpour.inference.scoresheet import Scoresheet
from blindpour.storage.hosting import bringing, rules
from blindpour.storage.privacy import erasure
from blindpour.storage.scoring import guests, pads, scores
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting import tastings
from tests.storage.evenings.club import UNFINISHED
from tests.storage.evenings.model import SKIP, Cell, Evening, Glass


def act_start(club, who, _, dice):
    channel, count, anonymous = dice.choice([1, 2]), dice.randint(1, 4), dice.random() < 0.3
    free = all(other.state not in UNFINISHED for other in club.beside(who.server_id, channel))
    number = len(club.evenings) + 1
    if club.attempt(
        free, tastings.start, who, channel, f"Evening {number}", count, Scoresheet.parse("1-5/1"), 1
    ):
        club.write(rules.set_anonymous, who, number, anonymous)
        glasses = {glass: Glass() for glass in range(1, count + 1)}
        club.evenings.append(Evening(number, who.server_id, channel, club.id_of(who), anonymous, glasses))


def _turn(club, who, evening, dice):
    """Mostly their own; else their guest's, or a forged one for somebody else's guest."""
    guest, mine = pads.OWNER, True
    others = sorted(set().union(*club.guests.values()) - club.guests[club.id_of(who)])
    if dice.random() < 0.25 and club.scores_in(who, evening):
        name = dice.choice(["Gus", "Gwen"])
        seated = {person.name: person.guest for person in club.write(pads.load, who, evening.id).people}
        guest = seated.get(name) or club.write(guests.add, who, evening.id, name)
        club.guests[club.id_of(who)].add(guest)
    elif others and dice.random() < 0.05:
        guest, mine = dice.choice(others), False
    turn = Turn(evening.id, guest, evening.some_glass(dice))
    return turn, mine and club.scores_in(who, evening) and turn.glass in evening.poured


def _cell(club, who, evening, turn, glass=None):
    return evening.cells.setdefault((turn.guest or club.id_of(who), glass or turn.glass), Cell())


def _enter(cell, value):
    if value != cell.value:
        cell.value, cell.previous, cell.edits, cell.undoable = value, cell.value, cell.edits + 1, True


def act_score(club, who, evening, dice):
    turn, allowed = _turn(club, who, evening, dice)
    score, note = dice.randint(1, 6), dice.choice([None, f"note-{next(club.serial)}"])
    if club.attempt(allowed and score <= 5, scores.save, who, turn, float(score), note):
        _enter(cell := _cell(club, who, evening, turn), score)
        cell.note = note or cell.note


def act_skip_or_clear(club, who, evening, dice):
    turn, allowed = _turn(club, who, evening, dice)
    operation, value = dice.choice([(scores.skip, SKIP), (scores.clear, None)])
    if club.attempt(allowed, operation, who, turn):
        _enter(_cell(club, who, evening, turn), value)


def act_undo(club, who, evening, dice):
    turn, allowed = _turn(club, who, evening, dice)
    if allowed and dice.random() < 0.5:  # mostly it follows a tap
        club.write(scores.save, who, turn, 3.0)
        _enter(_cell(club, who, evening, turn), 3)
    cell = evening.cells.get((turn.guest or club.id_of(who), turn.glass), Cell())
    is_latest = cell.undoable and dice.random() < 0.8
    if club.attempt(
        allowed and is_latest, scores.undo, who, turn, cell.edits if is_latest else cell.edits - 1
    ):
        cell.value = cell.previous


def act_swap_scores(club, who, evening, dice):
    (turn, allowed), other = _turn(club, who, evening, dice), evening.some_glass(dice)
    if club.attempt(allowed and other in evening.poured, scores.swap, who, turn, other, next(club.serial)):
        first, second = _cell(club, who, evening, turn), _cell(club, who, evening, turn, other)
        first.value, first.note, second.value, second.note = (
            second.value,
            second.note,
            first.value,
            first.note,
        )
        for cell in (first, second):
            cell.edits, cell.undoable = cell.edits + 1, False


def act_bring(club, who, evening, dice):
    """They keep the bottles that they have entered, and add to them."""
    names = [f"drink-{next(club.serial)}" for _ in range(dice.randint(1, 2))]
    allowed = club.scores_in(who, evening)
    entered = club.write(bringing.brought_by, who, evening.id).lines if allowed else []
    typed = dict(enumerate([*entered, *map(bringing.Line, names)], start=1))
    if not club.attempt(allowed, bringing.bring, who, evening.id, typed):
        return
    evening.bottles[club.id_of(who)] = len(typed)
    added = [Glass(name, club.id_of(who)) for name in names]
    if not evening.revisions:  # so the bottles are still gathering
        added = [Glass() for _ in range(min(len(names), -evening.spare))]
    for glass in added:
        evening.glasses[len(evening.glasses) + 1] = glass
    evening.trim()


def act_erase(club, who, _, dice):
    me = club.id_of(who)
    club.attempt(True, erasure.erase, who.user_id, who.server_id)
    assert club.id_of(who) is None
    if me:
        people = {me, *club.guests.pop(me, [])}
        for evening in club.evenings:
            evening.erase(people)
