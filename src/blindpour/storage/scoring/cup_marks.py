"""A seat's three cups, pick and preference in `marks`, each on the serving of the glass in that cup.

Who may deal or pick and when, and what that means for a result, is up to the caller.
"""

from collections import defaultdict
from sqlite3 import Connection

from msgspec import structs

from blindpour.inference.triangle import Trial, next_trial
from blindpour.refusal import Refusal
from blindpour.storage.tasting import samples
from blindpour.storage.tasting.flights import Flight

_KINDS = "kind IN ('cup', 'pick', 'preference')"


def of(db: Connection, flight: Flight, taster_id: int | None = None) -> dict[int, Trial]:
    """Everyone's trials or one taster's, by seat id. They hold the answers."""
    query = f"""SELECT seat_id, kind, value, glass FROM seats JOIN marks ON seat_id = seats.id
                JOIN samples ON samples.id = sample_id
                WHERE seats.flight_id = ? AND taster_id = coalesce(?, taster_id) AND {_KINDS}
                ORDER BY seat_id, number"""
    cups: dict[int, dict[int, int]] = defaultdict(dict)
    said = {}
    for seat_id, kind, value, glass in db.execute(query, (flight.id, taster_id)):
        if kind == "cup":
            cups[seat_id][value] = glass
        else:
            said[seat_id, kind] = value
    trials = {}
    for seat_id, poured in cups.items():
        preference = said.get((seat_id, "preference"))
        prefers_pick = None if preference is None else bool(preference)
        trials[seat_id] = Trial(
            tuple(poured), tuple(poured.values()), said.get((seat_id, "pick")), prefers_pick
        )
    return trials


def write(db: Connection, seat_id: int, trial: Trial, sample_ids: dict[int, int]) -> None:
    """Replace a seat's cups, pick and preference. `sample_ids` are by glass."""
    held = {code: sample_ids[glass] for code, glass in zip(trial.codes, trial.glasses, strict=True)}
    marks = [(held[code], "cup", number, code) for number, code in enumerate(trial.codes)]
    if trial.pick:
        marks.append((held[trial.pick], "pick", 0, trial.pick))
        if trial.prefers_pick is not None:
            marks.append((held[trial.pick], "preference", 0, int(trial.prefers_pick)))
    query = "INSERT OR IGNORE INTO servings (seat_id, sample_id) VALUES (?, ?)"
    db.executemany(query, [(seat_id, sample_id) for sample_id in held.values()])
    db.execute(f"DELETE FROM marks WHERE seat_id = ? AND {_KINDS}", (seat_id,))
    query = "INSERT INTO marks (seat_id, sample_id, kind, number, value) VALUES (?, ?, ?, ?, ?)"
    db.executemany(query, [(seat_id, *mark) for mark in marks])


def _sample_ids(db: Connection, flight: Flight) -> dict[int, int]:
    return {glass: sample.id for glass, sample in samples.of(db, flight).items()}


def deal(db: Connection, flight: Flight, seat_id: int) -> Trial:
    """The seat's cups. The first call deals them, and later ones repeat them."""
    dealt = of(db, flight)
    if seat_id not in dealt:
        dealt[seat_id] = next_trial(samples.poured(db, flight), list(dealt.values()))
        write(db, seat_id, dealt[seat_id], _sample_ids(db, flight))
    return dealt[seat_id]


def store(
    db: Connection, flight: Flight, seat_id: int, code: int | None, prefers_pick: bool | None = None
) -> None:
    """Store which of its cups a seat takes for the odd one, and whether they prefer it. None clears both."""
    trial = deal(db, flight, seat_id)
    if code is not None and code not in trial.codes:
        raise Refusal(f"Cup {code} is not one of their three. Nothing was changed.")
    write(db, seat_id, structs.replace(trial, pick=code, prefers_pick=prefers_pick), _sample_ids(db, flight))
