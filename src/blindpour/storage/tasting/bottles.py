"""A tasting's bottles: what is tasted, whichever glasses it is poured into."""

from collections.abc import Collection, Mapping
from sqlite3 import Connection
from typing import Literal, get_args

import msgspec
from msgspec import Struct

from blindpour.storage.db import rows
from blindpour.storage.names import is_respelling, name_key
from blindpour.storage.questions import Answer
from blindpour.storage.tasting.flights import Flight

Field = Literal["name", "style", "origin", "price"]
FIELDS: tuple[Field, ...] = get_args(Field)
DETAILS = FIELDS[1:]


class Contents(Struct, frozen=True):
    """What is known of a bottle, and so of each glass that is poured from it."""

    name: str | None
    style: str | None
    origin: str | None
    price: float | None
    answers: str  # as JSON: see `typed_answers`
    listed_by: int | None  # the taster who entered it with `/tasting bring`
    bag: str | None  # set once the bot has dealt it
    photo: str | None  # its key in `photo_file`

    @property
    def key(self) -> str:
        """Equal for two spellings of one name, and empty without a name."""
        return name_key(self.name or "")

    @property
    def typed_answers(self) -> dict[int, Answer]:
        return msgspec.json.decode(self.answers, type=dict[int, Answer])

    @property
    def facts(self) -> dict[str, Answer]:
        """The details and answers that it has, by the detail's name or the question's id."""
        details = {field: value for field in DETAILS if (value := getattr(self, field)) is not None}
        return details | {str(question): answer for question, answer in self.typed_answers.items()}


class Bottle(Contents, frozen=True):
    id: int
    meant_for: int | None  # a flight's id
    pool: int | None
    photo_by: int | None


def get(db: Connection, bottle_id: int) -> Bottle:
    return rows.select(db, Bottle, "SELECT * FROM bottles WHERE id = ?", bottle_id)[0]


def brought(db: Connection, flight: Flight) -> list[Bottle]:
    """The bottles that were entered with `/tasting bring`, in that order."""
    query = "SELECT * FROM bottles WHERE tasting_id = ? AND listed_by IS NOT NULL ORDER BY id"
    return rows.select(db, Bottle, query, flight.tasting_id)


def waiting(db: Connection, flight: Flight) -> list[Bottle]:
    """The brought bottles that are in no glass yet."""
    query = """SELECT * FROM bottles WHERE tasting_id = ? AND listed_by IS NOT NULL
               AND NOT EXISTS (SELECT 1 FROM samples WHERE bottle_id = bottles.id) ORDER BY id"""
    return rows.select(db, Bottle, query, flight.tasting_id)


def are_dealt(db: Connection, flight: Flight) -> bool:
    query = "SELECT 1 FROM bottles WHERE tasting_id = ? AND bag IS NOT NULL"
    return db.execute(query, (flight.tasting_id,)).fetchone() is not None


def copy(db: Connection, bottle_id: int) -> int:
    """Add another bottle with the same contents and bringers, and return its id."""
    query = """INSERT INTO bottles (tasting_id, name, style, origin, price, answers)
               SELECT tasting_id, name, style, origin, price, answers FROM bottles WHERE id = ?
               RETURNING id"""
    (new_id,) = db.execute(query, (bottle_id,)).fetchone()
    share_bringers(db, bottle_id, new_id)
    share_photo(db, bottle_id, new_id)
    return int(new_id)


def share_bringers(db: Connection, source_id: int, target_id: int) -> None:
    query = """INSERT OR IGNORE INTO bringers
               SELECT ?, taster_id, imported_as, is_named FROM bringers WHERE bottle_id = ?"""
    db.execute(query, (target_id, source_id))


def share_photo(db: Connection, source_id: int, target_id: int) -> None:
    query = """UPDATE bottles SET (photo, photo_by) = (SELECT photo, photo_by FROM bottles WHERE id = ?)
               WHERE id = ? AND photo IS NULL"""
    db.execute(query, (source_id, target_id))


def move_photos(db: Connection, before: Collection[Bottle]) -> None:
    """Keep the photos of these bottles, as they were before they were renamed, with the names they show.

    A name that is corrected or spelled out keeps its photo, and another drink's name does not.
    """
    pictured = {old.key: old for old in before if old.photo}
    after = [get(db, old.id) for old in before]
    keys = {new.key for new in after}
    for old, new in zip(before, after, strict=True):
        if new.key != old.key:
            is_same = old.key not in keys and is_same_drink(old.name or "", new.name or "")
            source = pictured.get(new.key, old if is_same else None)
            photo, photo_by = (source.photo, source.photo_by) if source else (None, None)
            rows.update(db, "bottles", new.id, photo=photo, photo_by=photo_by)


def is_same_drink(old: str, new: str) -> bool:
    """Whether one name corrects the other, or spells it out."""
    fewer, more = sorted(({name_key(word) for word in name.split()} for name in (old, new)), key=len)
    return is_respelling(old, new) or (bool(fewer) and fewer <= more)


def set_facts(db: Connection, bottle_id: int, facts: Mapping[str, Answer | None]) -> None:
    """Change these details and answers, which are keyed as in `Contents.facts`. None removes one."""
    answers = {key: value for key, value in facts.items() if key not in DETAILS}
    query = "UPDATE bottles SET answers = json_patch(answers, ?) WHERE id = ?"
    db.execute(query, (rows.to_json(answers), bottle_id))
    if details := {key: value for key, value in facts.items() if key in DETAILS}:
        rows.update(db, "bottles", bottle_id, **details)


def drop_unused(db: Connection, flight: Flight) -> None:
    """Forget the bottles that are in no glass and on nobody's list."""
    query = """DELETE FROM bottles WHERE tasting_id = ? AND listed_by IS NULL
               AND NOT EXISTS (SELECT 1 FROM samples WHERE bottle_id = bottles.id)"""
    db.execute(query, (flight.tasting_id,))
