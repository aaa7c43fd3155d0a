"""Tastings from a sheet as the model takes them: names become ids."""

import datetime
from pathlib import Path

from msgspec import Struct

from blindpour.bot import sentences
from blindpour.inference.jobs import Labels
from blindpour.inference.panel import Panel, Rating, Traits
from blindpour.inference.result import Result
from blindpour.inference.scale import Scale
from blindpour.storage.names import name_key
from blindpour.storage.sheets import SheetTasting
from blindpour.storage.sheets.cells import listing


class Subject(Struct, frozen=True):
    """What one result is about: a tasting, or several together."""

    labels: Labels
    date: datetime.date | None
    panels: list[Panel]
    traits: dict[int, Traits]
    remarks: list[str]


class Report(Struct, frozen=True):
    subject: Subject
    result: Result
    charts: list[Path]

    @property
    def notes(self) -> list[str]:
        return [*sentences.notes(self.result, self.subject.labels.items.__getitem__), *self.subject.remarks]


def apart(tastings: list[SheetTasting]) -> list[Subject]:
    return [_subject(tasting.name, [tasting]) for tasting in tastings]


def together(tastings: list[SheetTasting]) -> list[Subject]:
    """One subject, unless the sheet names several categories: beer is never ranked against wine."""
    categories: dict[str, list[SheetTasting]] = {}
    for tasting in tastings:
        categories.setdefault(name_key(tasting.category or ""), []).append(tasting)
    if len(categories.keys() - {""}) < 2:
        return [_subject("All tastings", tastings)]
    return [_subject(f"All tastings: {same[0].category or 'other'}", same) for same in categories.values()]


def _subject(title: str, tastings: list[SheetTasting]) -> Subject:
    labels = Labels(title, {}, {})
    item_ids: dict[object, int] = {}
    taster_ids: dict[str, int] = {}
    traits: dict[int, Traits] = {}
    panels = []
    scales = _shared_scales({tasting.scale for tasting in tastings})
    for position, tasting in enumerate(tastings):
        items = {}
        for sample in tasting.samples:
            key = name_key(sample.name) if sample.name else (position, sample.glass)
            item = items[sample.glass] = item_ids.setdefault(key, len(item_ids))
            unnamed = f"{sample.label} of {tasting.name}" if len(tastings) > 1 else sample.label
            labels.items.setdefault(item, sample.name or unnamed)
            known = traits.get(item, Traits())
            price = known.price if sample.price is None else sample.price
            traits[item] = Traits(sample.style or known.style, sample.origin or known.origin, price)
        tasters = {name: taster_ids.setdefault(name_key(name), len(taster_ids)) for name in tasting.tasters}
        for name, taster in tasters.items():
            labels.tasters.setdefault(taster, name)
        ratings = [Rating(tasters[score.taster], items[score.glass], score.score) for score in tasting.scores]
        panels.append(Panel(scales[tasting.scale], list(dict.fromkeys(items.values())), ratings))
    remarks = list(dict.fromkeys(remark for tasting in tastings for remark in tasting.remarks))
    for shared in dict.fromkeys(scales[tasting.scale] for tasting in tastings):
        if len(kin := sorted(str(scale) for scale in scales if scales[scale] == shared)) > 1:
            remarks.append(f"Scores on {listing(kin)} count as scores on one scale, {shared}.")
    return Subject(
        labels, tastings[0].date if len(tastings) == 1 else None, panels, _one_spelling(traits), remarks
    )


def _shared_scales(scales: set[Scale]) -> dict[Scale, Scale]:
    """Marks out of ten are one scale, whether or not somebody gave a 0 or a half that night."""
    shared = {}
    for scale in scales:
        kin = [other for other in scales if other.high == scale.high and max(other.low, scale.low) <= 1]
        kin.append(scale)
        shared[scale] = Scale(min(other.low for other in kin), scale.high, min(other.step for other in kin))
    return shared


def _one_spelling(traits: dict[int, Traits]) -> dict[int, Traits]:
    first: dict[str, str] = {}

    def spelled(text: str | None) -> str | None:
        return text and first.setdefault(name_key(text), text)

    return {item: Traits(spelled(of.style), spelled(of.origin), of.price) for item, of in traits.items()}
