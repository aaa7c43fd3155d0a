"""Revisions of a tasting's result: asking for one, storing its figures, and pacing its reveal."""

from sqlite3 import Connection
from typing import Literal

import msgspec
from msgspec import Struct

from blindpour.inference.panel import Panel, Rating
from blindpour.inference.result import Result
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.names import name_key
from blindpour.storage.tasting import bringers, items, samples, seats, tastings
from blindpour.storage.tasting.tasters import Member
from blindpour.storage.tasting.tastings import Tasting

# "glasses" and "tasters" are found only in results from schema 1.
Reason = Literal["first", "reopened", "glasses", "tasters", "names", "retry", "corrected"]
Pours = dict[int, list[int]]  # an item's id is the number of the first of its glasses

STILL_COUNTING = "The scores are still being counted. Try again in a moment."


class Revision(Struct, frozen=True):
    number: int
    reason: Reason
    one_by_one: bool
    pours: Pours
    panel: Panel
    result: Result | None
    correction: str | None = None

    @property
    def places(self) -> int:
        return len({rating.item for rating in self.panel.ratings})


def latest(db: Connection, tasting: Tasting) -> Revision:
    query = "SELECT * FROM results WHERE tasting_id = ? AND revision = ?"
    row = db.execute(query, (tasting.id, tasting.revision)).fetchone()
    if row is None:
        raise Refusal("This tasting has no result yet.")
    return Revision(
        row["revision"],
        row["reason"],
        bool(row["one_by_one"]),
        msgspec.json.decode(row["pours"], type=Pours),
        msgspec.json.decode(row["panel"], type=Panel),
        msgspec.json.decode(row["result"], type=Result) if row["result"] else None,
        row["correction"],
    )


def read_table(db: Connection, tasting: Tasting) -> tuple[Pours, Panel]:
    """The scores that count now. Glasses with the same name are one item."""
    drinks: dict[str | int, list[int]] = {}
    for sample in samples.of(db, tasting).values():
        if not sample.voided:
            drinks.setdefault(name_key(sample.name) if sample.name else sample.glass, []).append(sample.glass)
    pours = {glasses[0]: glasses for glasses in drinks.values()}
    item_in = {glass: item for item, glasses in pours.items() for glass in glasses}
    query = """SELECT alias, glass, score FROM seats JOIN scores ON seat_id = seats.id
               JOIN samples ON samples.id = sample_id
               WHERE seats.tasting_id = ? AND score IS NOT NULL AND NOT voided AND NOT excluded
               ORDER BY alias, glass"""
    ratings = [
        Rating(alias, item_in[glass], score) for alias, glass, score in db.execute(query, (tasting.id,))
    ]
    return pours, Panel(tasting.scale, list(pours), ratings)


def request(db: Connection, tasting: Tasting, reason: Reason, one_by_one: bool = False) -> Tasting:
    """Add a revision of the table as it stands. Its figures follow with `store`."""
    seats.give_aliases(db, tasting)
    bringers.credit(db, tasting)
    pours, panel = read_table(db, tasting)
    if not panel.ratings:
        raise Refusal(
            "That would leave no scores to rank."
            if tasting.state == "revealed"
            else f"There are no scores to rank yet, so the tasting stays {tasting.state}."
        )
    db.execute(
        """INSERT INTO results (tasting_id, revision, reason, one_by_one, pours, panel)
           VALUES (?, ?, ?, ?, ?, ?)""",
        (tasting.id, tasting.revision + 1, reason, one_by_one, rows.to_json(pours), rows.to_json(panel)),
    )
    return tastings.change(db, tasting, revision=tasting.revision + 1)


def mark_unposted(db: Connection, tasting: Tasting, **columns: object) -> Tasting:
    unposted = tasting.unposted + (tasting.channel_id is not None)
    return tastings.change(db, tasting, unposted=unposted, **columns)


def close_and_request(db: Connection, tasting: Tasting, one_by_one: bool = False) -> Tasting:
    """One transaction closes scoring and reads the scores, so each is either counted or refused."""
    tasting = request(db, tasting, "reopened" if tasting.revision else "first", one_by_one)
    return mark_unposted(db, tasting, state="showing", shown=int(one_by_one), closes_at=None)


def begin(db: Connection, host: Member, tasting_id: int, one_by_one: bool) -> Tasting:
    return close_and_request(db, tastings.hosted(db, host, tasting_id, "open", "closed"), one_by_one)


def store(db: Connection, server_id: int, tasting_id: int, revision: int, result: Result) -> None:
    """Figures are written once. Unless they are shown one by one, the tasting is revealed by them."""
    query = "UPDATE results SET result = ? WHERE tasting_id = ? AND revision = ? AND result IS NULL"
    tasting = tastings.get(db, server_id, tasting_id)
    db.execute(query, (rows.to_json(result), tasting.id, revision))
    if tasting.state == "showing" and tasting.revision == revision and not tasting.shown:
        _finish(db, tasting)


def _finish(db: Connection, tasting: Tasting) -> None:
    revise(db, tastings.change(db, tasting, state="revealed"))


def revise(db: Connection, tasting: Tasting) -> None:
    """Redraw the result in place, or add a revision if names have changed which glasses are one drink."""
    if tasting.state == "revealed":
        items.link(db, tasting)
        seats.give_aliases(db, tasting)
        revision = latest(db, tasting)
        if read_table(db, tasting) != (revision.pours, revision.panel):
            tasting = request(db, tasting, "names")
    if tasting.state in ("showing", "revealed"):
        mark_unposted(db, tasting)


def correct(db: Connection, tasting: Tasting, correction: str) -> None:
    """Replace a revealed result with a revision that tells the channel this sentence.

    It keeps the figures if their input is the same. The sentence is stored, so it must name no person.
    """
    items.link(db, tasting)
    former = latest(db, tasting)
    tasting = mark_unposted(db, request(db, tasting, "corrected"))
    revision = latest(db, tasting)
    figures = None
    if former.result and (revision.pours, revision.panel) == (former.pours, former.panel):
        figures = rows.to_json(former.result)
    query = "UPDATE results SET correction = ?, result = ? WHERE tasting_id = ? AND revision = ?"
    db.execute(query, (correction, figures, tasting.id, tasting.revision))


def show(db: Connection, host: Member, tasting_id: int, places: int) -> None:
    """Go on until this many places are shown. Beyond the winner comes the whole ranking."""
    tasting = tastings.hosted(db, host, tasting_id, "showing")
    revision = latest(db, tasting)
    if not revision.one_by_one or revision.result is None:
        raise Refusal(STILL_COUNTING)
    if places > revision.places:
        _finish(db, tasting)
    elif places > tasting.shown:
        mark_unposted(db, tasting, shown=places)


def replace_fallback(db: Connection, host: Member, tasting_id: int, revision: int, result: Result) -> None:
    tasting = tastings.hosted(db, host, tasting_id, "revealed")
    if tasting.revision == revision:
        tasting = mark_unposted(db, request(db, tasting, "retry"))
        store(db, tasting.server_id, tasting.id, tasting.revision, result)
