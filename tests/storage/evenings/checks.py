"""The bot's promises, checked on a database against the model of one of its tastings."""

import re
from collections import Counter

import pytest

from blindpour.refusal import Refusal
from blindpour.storage.hosting import tables
from blindpour.storage.privacy import personal
from blindpour.storage.reveal import results, reveals
from blindpour.storage.scoring import pads
from blindpour.storage.tasting import flights, forms, samples, seats, tasters
from tests.storage.evenings.model import SKIP


def _secrets(*views):
    return set(re.findall(r"(?:note|drink)-\d+", repr(views)))


def kept(db, evening):
    """Every accepted entry is stored once, and nothing else is."""
    query = """SELECT taster_id, glass, iif(skipped, ?, score), note
               FROM seats JOIN servings ON seat_id = seats.id JOIN samples ON samples.id = sample_id
               WHERE seats.flight_id = ?"""
    stored = Counter(map(tuple, db.execute(query, (SKIP, evening.id))))
    assert stored == Counter((*key, cell.value, cell.note) for key, cell in evening.cells.items())
    tasting = flights.get(db, evening.server, evening.id)
    assert (tasting.state, tasting.host_id) == (evening.state, evening.host)
    assert tasting.closes_at == evening.closes_at
    flight = samples.by_glass(db, tasting)
    assert {glass: sample.name for glass, sample in flight.items()} == {
        number: glass.name for number, glass in evening.glasses.items()
    }
    assert {glass for glass, sample in flight.items() if sample.voided} == evening.voided


def honest(db, evening):
    """The latest result ranks exactly the scores that count, and history shows the same ones."""
    tasting = flights.get(db, evening.server, evening.id)
    assert tasting.revision == len(evening.revisions)
    if evening.revisions:
        revision = results.latest(db, tasting)
        behind = {seat.alias: seat.taster_id for seat in seats.at_table(db, tasting)}
        drinks, ratings = evening.revisions[-1]
        assert {glass: item for item, glasses in revision.pours.items() for glass in glasses} == drinks
        ranked = [(behind[rating.taster], rating.item, rating.score) for rating in revision.dataset.ratings]
        assert sorted(ranked) == sorted(ratings)
        assert (revision.result is not None) == evening.computed
    query = "SELECT taster_id, glass, score FROM revealed_scores WHERE flight_id = ? ORDER BY 1, 2"
    history = list(map(tuple, db.execute(query, (evening.id,))))
    assert history == (evening.counted() if evening.state == "revealed" else [])


def blind(db, evening, member, guests):
    """Before the reveal, a member sees what they typed themselves, and the places shown so far."""
    if evening.state == "revealed":
        return
    me = tasters.find(db, member)
    my_notes = {cell.note for (who, _), cell in evening.cells.items() if who == me} - {None}
    my_drinks = {glass.name for glass in evening.glasses.values() if glass.author == me} - {None}
    assert not _secrets(tables.load(db, evening.server, evening.id))
    with pytest.raises(Refusal):
        reveals.for_buttons(db, evening.server, evening.id)
    if member.is_manager or (me and me == evening.host):
        shown = {glass.name for number, glass in evening.glasses.items() if evening.is_public(number)}
        assert _secrets(forms.contents_seen_by(db, member, evening.id)) == my_drinks | shown - {None}
    for mine in personal.copy(db, member).tastings if me else []:
        if mine.title == f"Evening {evening.id}":
            assert my_notes <= _secrets(mine.entries) <= my_notes | my_drinks
    if evening.state == "open":
        for person in pads.load(db, member, evening.id).people:
            assert person.guest in (pads.OWNER, *guests)
            for glass, entry in person.entries.items():
                cell = evening.cells.get((person.guest or me, glass))
                assert (entry.score, entry.note) == ((cell.score, cell.note) if cell else (None, None))
