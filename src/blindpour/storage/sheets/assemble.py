"""One tasting's entries to its glasses and scores."""

from collections import Counter

from msgspec import Struct, structs

from blindpour.inference.scale import Scale
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_blank, listing, number, price, quote
from blindpour.storage.sheets.entries import Entry, Pour
from blindpour.storage.sheets.occasions import Sitting
from blindpour.storage.sheets.scales import find_scale
from blindpour.storage.sheets.tasting import SheetSample, SheetScore, SheetTasting


class Names(Struct):
    """The names to show, by what was written."""

    tasters: dict[str, str]
    samples: dict[Pour, str]


def assemble(sitting: Sitting, scale: Scale | None, names: Names) -> SheetTasting:
    places, glasses = _pour(sitting, names)
    numbers = _number_glasses([next(iter(pours)) for pours in glasses])
    samples = [_sample(sitting, *glass, names) for glass in zip(numbers, glasses, strict=True)]
    scores = [
        SheetScore(names.tasters[entry.taster], numbers[place], entry.score, _text(sitting, entry.note))
        for entry, place in zip(sitting.entries, places, strict=True)
        if entry.score is not None
    ]
    categories = {entry.occasion.category for entry in sitting.entries} - {""}
    return SheetTasting(
        name=sitting.name,
        date=sitting.date,
        scale=find_scale(sitting, scale),
        category=_text(sitting, categories.pop()) if len(categories) == 1 else None,
        anonymous=any(entry.occasion.anonymous == "yes" for entry in sitting.entries),
        samples=sorted(samples, key=lambda sample: sample.glass),
        scores=scores,
        remarks=list(dict.fromkeys([*sitting.table.remarks, *sitting.remarks])),
    )


def _text(sitting: Sitting, cell: str) -> str | None:
    if not cell or sitting.table.is_export:
        return cell or None
    return None if is_blank(cell) else cell.strip()


def _pour(sitting: Sitting, names: Names) -> tuple[list[int], list[Counter[Pour]]]:
    """Which glass each entry is for, and what was written about each glass."""
    pours = {entry.pour for entry in sitting.entries}
    keys = {pour: (name_key(names.samples[pour]), name_key(pour.glass), pour.line) for pour in pours}
    # Where everyone had the samples in another order, the glass column does not name glasses.
    contents = {(glass, sample) for sample, glass, _ in keys.values() if glass}
    if len(contents) > len({glass for glass, _ in contents}):
        keys = {pour: (sample, "", line) for pour, (sample, _, line) in keys.items()}

    places: list[int] = []
    glasses: list[Counter[Pour]] = []
    poured: dict[tuple[object, int], int] = {}  # the place of the nth glass of a sample
    again: list[Entry] = []
    times: dict[tuple[object, str], int] = {}
    for entry in sitting.entries:
        key, nth = keys[entry.pour], 0
        if entry.score is not None:
            scored = key, names.tasters[entry.taster]
            nth = times[scored] = times.get(scored, -1) + 1
        if (place := poured.get((key, nth))) is None:
            place = poured[key, nth] = len(glasses)
            glasses.append(Counter())
            again += [entry] if nth else []
        places.append(place)
        glasses[place][entry.pour] += 1
    if again:
        rows = listing([f"{quote(entry.pour.sample)} (row {entry.row})" for entry in again])
        sitting.remarks.append(f"Scored again by the same taster, so read as poured again: {rows}.")
    return places, glasses


def _number_glasses(pours: list[Pour]) -> list[int]:
    """The sheet's own numbers, if each glass has a different one."""
    given = [number(pour.glass) or 0 for pour in pours]
    if len(set(given)) == len(given) and all(0 < glass < 10**6 and glass % 1 == 0 for glass in given):
        return [int(glass) for glass in given]
    return list(range(1, len(pours) + 1))


def _sample(sitting: Sitting, glass: int, pours: Counter[Pour], names: Names) -> SheetSample:
    style, origin, cost = (
        next(filter(None, (_text(sitting, getattr(pour, trait)) for pour in pours)), None)
        for trait in ("style", "origin", "price")
    )
    pour = max(pours, key=pours.__getitem__)
    name = names.samples[pour]
    amount = price(cost, sitting.table.decimal_mark) if cost else None
    if cost and amount is None:
        sitting.remarks.append(f"{quote(name)} has no price, because {quote(cost)} is not an amount.")
    unnamed = SheetSample(glass, None, style, origin, amount)
    return unnamed if pour.glass and name in ("", unnamed.label) else structs.replace(unnamed, name=name)
