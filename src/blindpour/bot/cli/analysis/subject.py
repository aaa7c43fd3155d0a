"""What `analyze` gives a result for: each of a sheet's tastings, or all of them together."""

import datetime
from pathlib import Path

from msgspec import Struct

from blindpour.bot import sentences
from blindpour.inference.jobs import Labels
from blindpour.inference.result import Result
from blindpour.storage.history.leaderboard.pooling import Pool, pool
from blindpour.storage.names import name_key
from blindpour.storage.sheets import SheetTasting, numbering, occasions
from blindpour.storage.sheets.tasting import Sources


class Subject(Struct, frozen=True):
    """What one result is about: a tasting, or several together."""

    labels: Labels
    date: datetime.date | None
    pool: Pool
    remarks: list[str]
    sources: list[Sources]  # one for each way in which its tables were read
    tastings: int = 1


class Report(Struct, frozen=True):
    subject: Subject
    result: Result
    charts: list[Path]

    @property
    def notes(self) -> list[str]:
        return [*sentences.notes(self.result, self.subject.labels.items.__getitem__), *self.subject.remarks]


def apart(tastings: list[SheetTasting]) -> list[Subject]:
    return [_subject(tasting.full_name, [tasting]) for tasting in tastings]


def together(tastings: list[SheetTasting]) -> list[Subject]:
    """Pool the tastings into one subject a category, as beer is never ranked against wine."""
    categories: dict[str, list[SheetTasting]] = {}
    for tasting in tastings:
        categories.setdefault(name_key(tasting.category or ""), []).append(tasting)
    if len(categories) == 1:
        return [_subject("All tastings", tastings)]
    return [_subject(f"All tastings: {same[0].category or 'other'}", same) for same in categories.values()]


def _subject(title: str, tastings: list[SheetTasting]) -> Subject:
    drinks = numbering.named_drinks(tastings)
    pooled = pool(tastings, drinks)
    remarks = [*dict.fromkeys(remark for tasting in tastings for remark in tasting.remarks), *pooled.remarks]
    labels = Labels(title, pooled.items, pooled.tasters)
    sources = list(dict.fromkeys(tasting.sources for tasting in tastings if tasting.sources))
    if len(tastings) == 1:
        return Subject(labels, tastings[0].date, pooled, remarks, sources)
    return Subject(
        labels, None, pooled, remarks + numbering.remarks(tastings, drinks), sources, len(occasions(tastings))
    )
