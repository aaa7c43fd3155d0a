"""What `analyze` gives a result for: each of a sheet's tastings, or all of them together."""

import datetime
from pathlib import Path

from msgspec import Struct, structs

from blindpour.bot import sentences
from blindpour.bot.cli.analysis import groups
from blindpour.inference.jobs import Labels
from blindpour.inference.result import Comparison, Result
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
    groups: dict[int, str]  # by taster
    tastings: int = 1
    sheet: SheetTasting | None = None  # if it is about just one


class Report(Struct, frozen=True):
    subject: Subject
    result: Result
    comparison: Comparison | None
    charts: list[Path] = []
    pdf: Path | None = None

    @property
    def notes(self) -> list[str]:
        notes = sentences.notes(self.result, self.subject.labels.items.__getitem__)
        on_groups = groups.sentences(self.comparison, len(self.result.tasters)) if self.comparison else []
        return [*on_groups, *notes, *self.subject.remarks]


def apart(tastings: list[SheetTasting]) -> list[Subject]:
    return [_subject(tasting.full_name, [_by_bottle(tasting)]) for tasting in tastings]


def _by_bottle(tasting: SheetTasting) -> SheetTasting:
    """Name two bottles of one drink apart. Only across tastings are they one."""
    samples = [
        structs.replace(one, name=f"{one.name} (glass {one.bottle})") if one.bottle else one
        for one in tasting.samples
    ]
    return structs.replace(tasting, samples=samples)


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
    group_of = groups.find(tastings, pooled)
    if len(tastings) == 1:
        return Subject(labels, tastings[0].date, pooled, remarks, sources, group_of, sheet=tastings[0])
    remarks += numbering.remarks(tastings, drinks)
    return Subject(labels, None, pooled, remarks, sources, group_of, len(occasions(tastings)))


def count(number: int, noun: str) -> str:
    """Such as "3 tasters". The command line speaks only English."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
