"""How large a history may get. The limits bound the memory and the time of each fit, export and import."""

from sqlite3 import Connection

from msgspec import Struct, structs

from blindpour.languages import _
from blindpour.languages.formats import grouped
from blindpour.refusal import Refusal
from blindpour.storage.db import rows
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.names import name_key
from blindpour.storage.sheets import SheetTasting, occasions


class Size(Struct, frozen=True):
    scores: int = 0  # a note without a score counts as one
    samples: int = 0
    tasters: int = 0  # at an anonymous tasting, everyone counts as a new one
    tastings: int = 0  # a flight counts as one
    characters_in_names_and_notes: int = 0

    def __add__(self, other: "Size") -> "Size":
        return Size(*map(sum, zip(structs.astuple(self), structs.astuple(other), strict=True)))


TASTING = Size(scores=30_000, samples=1_000, tasters=1_000)
HISTORY = Size(125_000, 8_000, 2_000, 3_000, 15_000_000)
WORKBOOK_TEXT = 40_000_000  # bytes, which leaves room for the names that each row of such a history repeats


class TooLargeToFit(Refusal):
    """Fewer of the tastings may still be ranked."""


def _excess(size: Size, limit: Size) -> str | None:
    """A sentence on how the size is past the limit, if it is. A limit of 0 is none."""
    labels = _("Scores"), _("Samples"), _("Tasters"), _("Tastings"), _("Characters in names and notes")
    for label, number, most in zip(labels, structs.astuple(size), structs.astuple(limit), strict=True):
        if most and number > most:
            # TRANSLATORS: "Scores: 31,000, and the limit is 30,000."
            return _(
                "{label}: {number}, and the limit is {most}.",
                label=label,
                number=grouped(number),
                most=grouped(most),
            )
    return None


def stored(db: Connection, flights: list[PastFlight]) -> Size:
    """The size of these flights together."""
    chosen = "flight_id IN (SELECT value FROM json_each(:ids))"
    ids = {"ids": rows.to_json([past.id for past in flights])}
    query = f"""SELECT count(*), total(length(note)) FROM seats JOIN servings ON seat_id = seats.id
                WHERE {chosen} AND (score IS NOT NULL OR note IS NOT NULL)"""
    scores, in_notes = db.execute(query, ids).fetchone()
    query = f"SELECT total(length(comment)) FROM seats JOIN marks ON seat_id = seats.id WHERE {chosen}"
    in_notes += db.execute(query, ids).fetchone()[0]
    query = f"""SELECT count(*), total(length(name)) + total(length(style)) + total(length(origin))
                FROM full_samples WHERE {chosen}"""
    samples, in_samples = db.execute(query, ids).fetchone()
    query = f"""SELECT count(*), total(length(name)) FROM (
                    SELECT tasters.name FROM seats JOIN tasters ON tasters.id = taster_id
                    JOIN full_flights ON full_flights.id = flight_id
                    WHERE {chosen} GROUP BY taster_id, iif(anonymous, flight_id, 0))"""
    tasters, in_names = db.execute(query, ids).fetchone()
    return Size(scores, samples, tasters, len(flights), int(in_notes + in_samples + in_names))


def _without_tasters(tasting: SheetTasting) -> Size:
    texts = []
    for serving in tasting.servings:
        texts += [serving.note, *serving.mark.comments]
    for sample in tasting.samples:
        texts += [sample.name, sample.style, sample.origin]
    scores = len(tasting.scores) + len(tasting.unscored_notes)
    return Size(scores, len(tasting.samples), 0, 1, sum(len(text) for text in texts if text))


def _people(tasting: SheetTasting) -> set[str]:
    names = {*tasting.tasters, *(note.taster for note in tasting.unscored_notes)}
    names.update(name for sample in tasting.samples for name in sample.brought_by)
    return set(map(name_key, names))


def check_import(db: Connection, server_id: int, here: list[PastFlight], new: list[SheetTasting]) -> None:
    """Refuse a sheet that has too large a tasting, or with which the server's history would be too large."""
    if not new:
        return
    total = stored(db, here)
    query = """SELECT name FROM tasters WHERE server_id = ? AND imported = 'name' AND id IN (
                   SELECT imported_as FROM seats WHERE flight_id IN (SELECT value FROM json_each(?)))"""
    ids = rows.to_json([past.id for past in here])
    known = {name_key(name) for (name,) in db.execute(query, (server_id, ids))}
    for flights in occasions(new):
        size, people = Size(), set[str]()
        pseudonyms: list[str] = []
        for flight in flights:
            size += _without_tasters(flight)
            people |= _people(flight)
            pseudonyms += _people(flight)
        if excess := _excess(size + Size(tasters=len(people)), TASTING):
            raise Refusal(
                _(
                    "“{title}” is too large for one tasting. {excess} If it is really several, give the "
                    "sheet a column that names them. `blindpour analyze` takes larger tables.",
                    title=flights[0].name[:100],
                    excess=excess,
                )
            )
        newcomers = pseudonyms
        if not flights[0].anonymous:
            newcomers = list(people - known)
            known |= people
        total += size + Size(tasters=len(newcomers), characters_in_names_and_notes=sum(map(len, newcomers)))
    if excess := _excess(total, HISTORY):
        raise Refusal(
            _(
                "With this sheet, the server's history would be too large. {excess} Leave out some of the "
                "sheet, or undo an earlier import.",
                excess=excess,
            )
        )


def check_leaderboard(size: Size) -> None:
    """Refuse a leaderboard that one fit cannot hold. Live tastings can take a history that far."""
    if excess := _excess(size, Size(HISTORY.scores, HISTORY.samples, HISTORY.tasters)):
        raise TooLargeToFit(
            _(
                "These tastings are too many for one leaderboard. {excess} Ask `/leaderboard` for one "
                "year. `blindpour analyze --combined` can rank an export of any size.",
                excess=excess,
            )
        )


def check_tasting(size: Size) -> None:
    """Refuse to fit a tasting that was imported before there was a limit."""
    if excess := _excess(size, TASTING):
        raise Refusal(
            _(
                "This tasting is too large for a ranking here. {excess} `blindpour analyze` can rank an "
                "export.",
                excess=excess,
            )
        )
