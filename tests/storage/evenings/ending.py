"""The ways that a tasting ends, in the database and in the model."""

from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Fit
from blindpour.storage.hosting import closing, deadlines
from blindpour.storage.reveal import results, reveals
from blindpour.storage.tasting import flights
from tests.storage.evenings.club import MANAGER, REPAIRABLE, UNFINISHED, member

THE_REST = 99


def act_close(club, who, evening, dice):
    if club.attempt(club.hosts(who, evening, "open", "closed"), closing.close, who, evening.id):
        evening.state, evening.closes_at = "closed", None


def act_cancel(club, who, evening, dice):
    allowed = club.hosts(who, evening, "open", "closed", "cancelled")
    allowed = allowed and not (evening.revisions and evening.counted())
    if club.attempt(allowed, closing.cancel, who, evening.id):
        evening.state, evening.closes_at = "cancelled", None


def _scored(evening):
    return evening.revisions or any(cell.score or cell.note for cell in evening.cells.values())


def act_reopen(club, who, evening, dice):
    others = [other for other in club.beside(evening.server, evening.channel) if other is not evening]
    running = [other for other in others if other.state in UNFINISHED]
    if evening.state == "cancelled":
        blocked = any(_scored(other) or not club.hosts(who, other, *UNFINISHED) for other in running)
    else:
        later = any(other.state == "revealed" and other.id > evening.id for other in others)
        blocked = running or (later and evening.state == "revealed")
    unmasking = evening.anonymous and evening.revisions and evening.state != "open"
    allowed = club.hosts(who, evening, *REPAIRABLE, "showing", "cancelled") and not blocked and not unmasking
    if club.attempt(allowed, closing.reopen, who, evening.id):
        evening.state, evening.reminded = "open", evening.reminded and evening.state == "open"
        for other in running:
            other.state, other.closes_at = "cancelled", None


def act_reveal(club, who, evening, dice):
    allowed, one_by_one = (
        club.hosts(who, evening, "open", "closed") and evening.counted(),
        dice.random() < 0.4,
    )
    if club.attempt(allowed, closing.reveal, who, evening.id, one_by_one):
        evening.begin(one_by_one)


def act_compute(club, _, evening, dice=None):
    """As without a worker. Figures that come a second time, or for an old revision, change nothing."""
    if not evening.revisions:
        return
    panel = results.latest(club.db, flights.get(club.db, evening.server, evening.id)).dataset
    result = fallback_result(Fit(panel, seed=next(club.serial)))
    club.attempt(True, results.store, evening.server, evening.id, len(evening.revisions), result)
    if not evening.computed:
        evening.last_first = [item.id for item in reversed(result.items) if item.rank]
    evening.computed = True
    if evening.state == "showing" and not evening.one_by_one:
        evening.finish()


def act_next_place(club, who, evening, dice, places=None):
    places = places or dice.choice([1, 2, 3, 4, THE_REST])
    allowed = club.hosts(who, evening, "showing") and evening.one_by_one and evening.computed
    allowed = allowed and (places == THE_REST or places <= evening.shown + 1)
    shown = club.attempt(allowed, results.show, who, evening.id, places)
    if shown and places != THE_REST:
        evening.shown = max(evening.shown, places)
    if shown and places > len({drink for _, drink, _ in evening.revisions[-1][1]}):
        evening.finish()


def act_schedule(club, who, evening, dice):
    closes_at, auto_reveal = dice.choice([None, club.now + 400, club.now + 800]), dice.random() < 0.5
    allowed = club.hosts(who, evening, "open")
    if club.attempt(allowed, deadlines.schedule, who, evening.id, closes_at, auto_reveal, club.now):
        evening.closes_at, evening.auto_reveal = closes_at, auto_reveal


def act_wait(club, _who, _evening, dice):
    club.now += dice.choice([350, 700])
    for tasting in club.write(deadlines.take_reminders, club.now):
        evening = club.evenings[tasting.id - 1]
        assert evening.state == "open" and evening.closes_at > club.now and not evening.reminded
        evening.reminded = True
    assert not club.write(deadlines.take_reminders, club.now)
    due = [evening for evening in club.evenings if evening.closes_at and evening.closes_at <= club.now]
    assert sorted(tasting.id for tasting in club.write(deadlines.close_due, club.now)) == [e.id for e in due]
    for evening in due:
        club.outcomes["deadline", bool(evening.auto_reveal)] += 1
        evening.state, evening.closes_at = "closed", None
        if evening.auto_reveal and evening.counted():
            evening.begin(one_by_one=False)


def reveal_all(club, dice):
    """Always a result: a manager can finish whatever has a score, however the evening went."""
    for evening in club.evenings:
        manager = member(evening.server, MANAGER)
        if evening.state in UNFINISHED and evening.counted():
            act_reveal(club, manager, evening, dice)
            act_compute(club, manager, evening)
            act_next_place(club, manager, evening, dice, places=THE_REST)
            act_compute(club, manager, evening)
            assert reveals.for_buttons(club.db, evening.server, evening.id).result.items[0].rank == 1
        club.check(evening, manager)
