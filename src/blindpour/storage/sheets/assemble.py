"""One tasting's entries to its glasses, tasters and scale."""

from collections import Counter

from msgspec import structs

from blindpour.inference.scale import Scale, format_number
from blindpour.refusal import Refusal
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_blank, listing, number, out_of, price, quote, tidy
from blindpour.storage.sheets.entries import Entry, Pour
from blindpour.storage.sheets.occasions import Sitting
from blindpour.storage.sheets.scales import choose_scale
from blindpour.storage.sheets.tasting import SheetSample, SheetScore, SheetTasting

Spellings = dict[str, str]  # each name as written, to the spelling that stands for it


def assemble(sitting: Sitting, scale: Scale | None, tasters: Spellings, decimal_mark: str) -> SheetTasting:
    glasses = _pour(sitting, tasters)
    numbers = _number_glasses([entries[0].pour for entries in glasses])
    samples = [
        _sample(sitting, glass, entries, decimal_mark)
        for glass, entries in zip(numbers, glasses, strict=True)
    ]
    glass_of = {
        id(entry): glass for glass, entries in zip(numbers, glasses, strict=True) for entry in entries
    }
    scores = [
        SheetScore(tasters[entry.taster], glass_of[id(entry)], entry.score, _text(sitting, entry.note))
        for entry in sitting.entries
        if entry.score is not None
    ]
    categories = {entry.occasion.category for entry in sitting.entries} - {""}
    return SheetTasting(
        name=sitting.name,
        date=sitting.date,
        scale=_scale(sitting, scale),
        category=_text(sitting, categories.pop()) if len(categories) == 1 else None,
        samples=sorted(samples, key=lambda sample: sample.glass),
        scores=scores,
        remarks=[*sitting.table.remarks, *sitting.remarks],
    )


def _text(sitting: Sitting, cell: str) -> str | None:
    if not cell or sitting.table.is_export:
        return cell or None
    return None if is_blank(cell) else cell.strip()


def _pour(sitting: Sitting, tasters: Spellings) -> list[list[Entry]]:
    """The entries of each glass. A taster's second score for a sample is for a second glass of it."""
    pours = dict.fromkeys(entry.pour for entry in sitting.entries)
    keys = {p: (name_key(tidy(p.sample)), name_key(p.glass), p.line) for p in pours}
    # Where everyone had the samples in another order, the glass column does not name glasses.
    glass_names = {(glass, sample) for sample, glass, _ in keys.values()}
    if len(glass_names) > len({glass for glass, _ in glass_names}):
        keys = {pour: (sample, "", line) for pour, (sample, _, line) in keys.items()}
    glasses: dict[tuple[object, int], list[Entry]] = {}
    times: dict[tuple[object, str], int] = {}
    for entry in sitting.entries:
        key, nth = keys[entry.pour], 0
        if entry.score is not None:
            scored = key, tasters[entry.taster]
            nth = times[scored] = times.get(scored, -1) + 1
        glasses.setdefault((key, nth), []).append(entry)
    if again := [group[0] for (_, nth), group in glasses.items() if nth]:
        places = [f"{quote(entry.pour.sample)} (row {entry.row})" for entry in again]
        sitting.remarks.append(
            f"Scored again by the same taster, and read as poured again: {listing(places)}."
        )
    return list(glasses.values())


def _number_glasses(pours: list[Pour]) -> list[int]:
    """The sheet's own numbers, if each glass has a different one."""
    given = [number(pour.glass) or 0 for pour in pours]
    if len(set(given)) == len(given) and all(0 < glass < 10**6 and glass % 1 == 0 for glass in given):
        return [int(glass) for glass in given]
    return list(range(1, len(pours) + 1))


def _sample(sitting: Sitting, glass: int, entries: list[Entry], decimal_mark: str) -> SheetSample:
    pours = list(dict.fromkeys(entry.pour for entry in entries))
    style, origin, cost = (
        next(filter(None, (_text(sitting, getattr(pour, trait)) for pour in pours)), None)
        for trait in ("style", "origin", "price")
    )
    name = pours[0].sample if sitting.table.is_export else tidy(pours[0].sample)
    amount = price(cost, decimal_mark) if cost else None
    if cost and amount is None:
        sitting.remarks.append(f"{quote(name)} has no price, because {quote(cost)} is not an amount.")
    sample = SheetSample(glass, None, style, origin, amount)
    return sample if pours[0].glass and name in ("", sample.label) else structs.replace(sample, name=name)


def _scale(sitting: Sitting, given: Scale | None) -> Scale:
    first = {entry.cell: entry for entry in reversed(sitting.entries) if entry.score is not None}
    scores = {entry.score: entry for entry in first.values() if entry.score is not None}

    def where(entry: Entry) -> str:
        return f"{sitting.table.place} {entry.row}: {quote(entry.cell)} from {quote(entry.taster)}"

    tops = {top: entry for cell, entry in first.items() if (top := out_of(cell))}
    if tops and (len(tops) > 1 or max(scores) > min(tops)):
        raise Refusal(f"{where(tops[min(tops)])} is out of {min(tops)}, but other scores are not.")
    if scale := _stated_scale(sitting) or given:
        if outside := [entry for score, entry in scores.items() if not scale.low <= score <= scale.high]:
            raise Refusal(f"{where(min(outside, key=lambda entry: entry.row))} is outside the scale {scale}.")
        return scale
    scale, remark = choose_scale([*scores, *tops])
    sitting.remarks.append(remark)
    (highest, times), *rest = sorted(Counter(e.score for e in sitting.entries if e.score).items())[::-1] or [
        (0, 0)
    ]
    if times == 1 and len(rest) > 2 and highest > 2 * rest[0][0] > 0:
        sitting.remarks.append(
            f"{where(scores[highest])} is far above every other score ({format_number(rest[0][0])} at most). "
            "It was kept: check that it is no slip."
        )
    return scale


def _stated_scale(sitting: Sitting) -> Scale | None:
    scales = {}
    for cell, row in {entry.occasion.scale: entry.row for entry in reversed(sitting.entries)}.items():
        try:
            if not is_blank(cell):
                scales[Scale.parse(cell if number(cell) is None else f"0-{cell}")] = row
        except Refusal as refusal:
            raise Refusal(f"{sitting.table.place} {row}: {quote(cell)} is not a scale. {refusal}") from None
    if len(scales) > 1:
        raise Refusal(f"{quote(sitting.name)} has several scales: {listing(list(map(str, scales)))}.")
    return next(iter(scales), None)
