"""One tasting's entries to its glasses and scores."""

from collections import Counter

from msgspec import structs

from blindpour.inference.scoresheet import Ranking, scored
from blindpour.languages import _
from blindpour.storage.names import name_key
from blindpour.storage.scoring.marks import Mark
from blindpour.storage.sheets.applying.entries import Pour
from blindpour.storage.sheets.applying.occasions import Sitting
from blindpour.storage.sheets.applying.parts import with_parts
from blindpour.storage.sheets.cells import is_blank, listing, number, price, quote, tidy
from blindpour.storage.sheets.tasting import SheetNote, SheetSample, SheetScore, SheetTasting

_Glass = dict[Pour, int]  # how often each thing was written about it


def assemble(sittings: list[Sitting]) -> list[SheetTasting]:
    names = _sample_names({entry.pour for sitting in sittings for entry in sitting.entries})
    return [_tasting(sitting, names) for sitting in sittings]


def _sample_names(pours: set[Pour]) -> dict[Pour, str]:
    """Each pour's name, with its maker or vintage where the name alone would make two drinks one."""
    names = {pour: tidy(pour.sample) for pour in pours}
    for detail in ("maker", "vintage"):
        details = {pour: tidy(getattr(pour, detail)) for pour in pours if not is_blank(getattr(pour, detail))}
        drinks = {(name_key(names[pour]), name_key(text)) for pour, text in details.items()}
        shared = Counter(name for name, _detail in drinks)
        names |= {p: f"{names[p]} ({text})" for p, text in details.items() if shared[name_key(names[p])] > 1}
    return names


def _tasting(sitting: Sitting, names: dict[Pour, str]) -> SheetTasting:
    reading, sources = sitting.reading, sitting.reading.sources()
    places, glasses = _pour(sitting, names)
    numbers = _number_glasses([next(iter(pours)) for pours in glasses])
    samples = [_sample(sitting, *glass, names) for glass in zip(numbers, glasses, strict=True)]
    scores = [
        SheetScore(one.taster, numbers[place], one.score, _text(one.note) if one.note else None, one.parts)
        for one, place in zip(sitting.entries, places, strict=True)
        if one.score is not None
    ]
    occasions = {entry.occasion for entry in sitting.entries}
    categories = {occasion.category for occasion in occasions} - {""}
    tasting = SheetTasting(
        name=sitting.name,
        date=sitting.date,
        scoresheet=scored(sitting.scale),
        category=_text(categories.pop()) if len(categories) == 1 else None,
        anonymous=any(occasion.anonymous == "yes" for occasion in occasions),
        samples=sorted(samples, key=lambda sample: sample.glass),
        scores=scores,
        sources=sources,
        groups=list(dict.fromkeys((one.taster, one.group) for one in sitting.entries if one.group)),
        remarks=list(dict.fromkeys([*reading.remarks, *sources.left_out, *sitting.remarks])),
    )
    if sitting.ranks == "places":
        placed = [SheetNote(one.taster, one.glass, one.note, Mark(place=one.score)) for one in scores]
        return structs.replace(tasting, scoresheet=Ranking(), scores=[], unscored_notes=placed)
    return with_parts(tasting, reading.parts)


def _text(cell: str) -> str | None:
    return None if is_blank(cell) else cell.strip()


def _pour(sitting: Sitting, names: dict[Pour, str]) -> tuple[list[int], list[_Glass]]:
    """Which glass each entry is for, and the glasses. A taster's second score is for a second glass."""
    drinks: dict[tuple[str, ...], tuple[list[int], dict[str, int]]] = {}  # its glasses, and scores by taster
    drink_of = {
        pour: drinks.setdefault((name_key(names[pour]), name_key(pour.glass)), ([], {}))
        for pour in {entry.pour for entry in sitting.entries}
    }
    places, again = [], []
    glasses: list[_Glass] = []
    for entry in sitting.entries:
        (own, times), nth = drink_of[entry.pour], 0
        if entry.score is not None:
            nth = times[entry.taster] = times.get(entry.taster, -1) + 1
        if nth == len(own):
            own.append(len(glasses))
            glasses.append({})
            if nth:
                row = _("row {row}", row=sitting.reading.table.numbers[entry.row])
                again.append(f"{quote(entry.pour.sample)} ({row})")
        places.append(own[nth])
        glass = glasses[own[nth]]
        glass[entry.pour] = glass.get(entry.pour, 0) + 1
    if again:
        remark = _("Scored again by the same taster, so read as poured again: {names}.", names=listing(again))
        sitting.remarks.append(remark)
    return places, glasses


def _number_glasses(pours: list[Pour]) -> list[int]:
    """The sheet's own numbers, if each glass has a different one."""
    given = [number(pour.glass) or 0 for pour in pours]
    if len(set(given)) == len(given) and all(0 < glass < 10**6 and glass % 1 == 0 for glass in given):
        return [int(glass) for glass in given]
    return list(range(1, len(pours) + 1))


def _sample(sitting: Sitting, glass: int, pours: _Glass, names: dict[Pour, str]) -> SheetSample:
    style, origin, cost, bringer = (
        next(filter(None, (_text(getattr(pour, detail)) for pour in pours)), None)
        for detail in ("style", "origin", "price", "brought_by")
    )
    pour = max(pours, key=pours.__getitem__)
    name = names[pour]
    amount = price(cost, sitting.reading.table.decimal_mark) if cost else None
    if cost and amount is None:
        remark = _(
            "{name} has no price, because {cell} is not an amount.", name=quote(name), cell=quote(cost)
        )
        sitting.remarks.append(remark)
    brought_by = tuple(map(tidy, bringer.splitlines())) if bringer else ()
    unnamed = SheetSample(glass, None, style, origin, amount, brought_by)
    return unnamed if pour.glass and name in ("", unnamed.label) else structs.replace(unnamed, name=name)
