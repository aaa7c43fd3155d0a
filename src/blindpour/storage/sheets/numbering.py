"""Which of a sheet's samples are drinks. "3" and "Beer 4" only number the glasses of one night."""

import re

from blindpour.languages import _
from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.headings import role
from blindpour.storage.sheets.tasting import SheetSample, SheetTasting

_NUMBERED = re.compile(r"(?:(\D*?)[\s#.:_-]*)(\d{1,6})\.?")


def named_drinks(tastings: list[SheetTasting]) -> list[dict[int, str]]:
    """For each tasting, the names that would mean the same drink on another night, by glass."""
    labels = [_labels(tasting) for tasting in tastings]
    counted = [[number for kind, number in found.values() if kind == "sample"] for found in labels]
    beyond = [max(numbers) > len(t.samples) for t, numbers in zip(tastings, counted, strict=True) if numbers]
    # Where the count runs on from night to night instead of starting again, "Beer 41" is one beer.
    runs_on = len(beyond) > 1 and 2 * sum(beyond) >= len(beyond)

    def is_drink(sample: SheetSample, found: dict[int, tuple[str, int]], among_names: bool) -> bool:
        if sample.glass not in found:
            return True
        if sample.is_drink is not None:
            return sample.is_drink
        kind, number = found[sample.glass]
        if kind == "sample":
            return runs_on
        return kind != "glass" and among_names and number > 99  # 1664 beside Jupiler is a beer

    return [
        {
            sample.glass: sample.name
            for sample in tasting.samples
            if sample.name and is_drink(sample, found, len(found) < len(tasting.samples))
        }
        for tasting, found in zip(tastings, labels, strict=True)
    ]


def _labels(tasting: SheetTasting) -> dict[int, tuple[str, int]]:
    """Each numbered glass's number, and the role of the word before it, if any."""
    found = {}
    for sample in tasting.samples:
        if match := _NUMBERED.fullmatch(sample.label[:40]):
            kind = role(match[1]) if match[1] else ""
            if kind in ("", "glass", "sample"):
                found[sample.glass] = kind or "", int(match[2])
    return found


def remarks(tastings: list[SheetTasting], drinks: list[dict[int, str]]) -> list[str]:
    from_one_night = (
        sample.name
        for tasting, named in zip(tastings, drinks, strict=True)
        for sample in tasting.samples
        if sample.name and sample.glass not in named
    )
    if name := next(from_one_night, None):
        return [
            _(
                "Names such as {name} only number a glass, so they are not one drink across tastings.",
                name=quote(name),
            )
        ]
    return []
