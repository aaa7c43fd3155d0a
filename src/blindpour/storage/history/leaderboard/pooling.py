"""Tastings as the model takes them: names become ids. `/leaderboard` and `analyze` both come through here."""

from msgspec import Struct

from blindpour.inference.dataset import Dataset, Rating, Traits
from blindpour.inference.jobs import FitClub
from blindpour.inference.result import Model
from blindpour.inference.scale import Scale
from blindpour.languages import _
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import listing
from blindpour.storage.sheets.tasting import SheetTasting
from blindpour.storage.tasting import flight_names


class OneOff(Struct, frozen=True):
    """An item that is no drink, as it has no name or one that only numbers a glass."""

    name: str | None
    glass: int
    tasting: str | None  # None if there is no other
    flight: flight_names.Name | None = None

    @property
    def label(self) -> str:
        name = self.name or _("Glass {glass}", glass=self.glass)
        if not self.tasting:
            return name
        tasting = f"{self.tasting} · {self.flight}" if self.flight else self.tasting
        # TRANSLATORS: a sample and the tasting that it was poured at: "Glass 3 of Stout night"
        return _("{sample} of {tasting}", sample=name, tasting=tasting)


class Pool(Struct, frozen=True):
    datasets: list[Dataset]
    items_in: list[dict[int, int]]  # for each tasting, the item in each glass
    traits: dict[int, Traits]
    items: dict[int, str]
    one_offs: dict[int, OneOff]  # those of the items whose names depend on the language
    tasters: dict[int, str]
    drinks: dict[str, int]  # the ids of the items that can return, by `name_key`
    people: dict[str, int]  # likewise of the tasters who are no pseudonyms
    remarks: list[str]

    def job(self, model: Model) -> FitClub:
        return FitClub(self.datasets, self.traits, model)


def pool(tastings: list[SheetTasting], drinks: list[dict[int, str]]) -> Pool:
    """Number the drinks and tasters of several tastings for one fit.

    `drinks` names the drink in each tasting's glasses. Any other glass is an item of that night alone.
    Likewise a pseudonym is a taster of one night only: nothing may join it to a person or another pseudonym.
    """
    items, tasters = _Numbering(), _Numbering()
    traits: dict[int, Traits] = {}
    one_offs: dict[int, OneOff] = {}
    datasets, items_in = [], []
    scales = _shared_scales({tasting.scale for tasting in tastings})
    for position, (tasting, poured) in enumerate(zip(tastings, drinks, strict=True)):
        night = f" of {tasting.full_name}" if len(tastings) > 1 else ""
        flight = flight_names.imported(tasting.flight) if tasting.flight else None
        item_in = {}
        for sample in tasting.samples:
            if drink := poured.get(sample.glass):
                item = items.number(name_key(drink), drink)
            else:
                key = name_key(sample.name) if sample.name else sample.glass
                item = items.number((position, key), sample.label + night)
                one_offs.setdefault(
                    item, OneOff(sample.name, sample.glass, tasting.name if night else None, flight)
                )
            item_in[sample.glass] = item
            known = traits.get(item, Traits())
            price = known.price if sample.price is None else sample.price
            traits[item] = Traits(sample.style or known.style, sample.origin or known.origin, price)
        items_in.append(item_in)
        if tasting.anonymous:
            seated = {who: tasters.number((position, name_key(who)), who + night) for who in tasting.tasters}
        else:
            seated = {who: tasters.number(name_key(who), who) for who in tasting.tasters}
        parts = tasting.parts if len(tastings) == 1 else ()  # a joint fit is of the totals
        ratings = [
            Rating(
                seated[score.taster], item_in[score.glass], score.score, score.whole_sheet if parts else ()
            )
            for score in tasting.scores
        ]
        datasets.append(Dataset(scales[tasting.scale], list(dict.fromkeys(item_in.values())), ratings, parts))
    remarks = []
    for shared in dict.fromkeys(scales[tasting.scale] for tasting in tastings):
        if len(kin := sorted(str(scale) for scale in scales if scales[scale] == shared)) > 1:
            remarks.append(f"Scores on {listing(kin)} count as scores on one scale, {shared}.")
    return Pool(
        datasets,
        items_in,
        _one_spelling(traits),
        items.names,
        one_offs,
        tasters.names,
        items.lasting,
        tasters.lasting,
        remarks,
    )


class _Numbering:
    def __init__(self) -> None:
        self._ids: dict[object, int] = {}
        self.names: dict[int, str] = {}

    def number(self, key: object, name: str) -> int:
        number = self._ids.setdefault(key, len(self._ids))
        self.names.setdefault(number, name)
        return number

    @property
    def lasting(self) -> dict[str, int]:
        """The numbers of those that can return on another night, whose keys are plain names."""
        return {key: number for key, number in self._ids.items() if isinstance(key, str)}


def _shared_scales(scales: set[Scale]) -> dict[Scale, Scale]:
    """Map each scale to the one that it counts as.

    Marks out of ten are one scale, whether or not somebody gave a 0 or a half that night.
    """
    shared = {}
    for scale in scales:
        kin = [other for other in scales if other.high == scale.high and max(other.low, scale.low) <= 1]
        kin.append(scale)
        shared[scale] = Scale(min(other.low for other in kin), scale.high, min(other.step for other in kin))
    return shared


def _one_spelling(traits: dict[int, Traits]) -> dict[int, Traits]:
    """Spell each style and origin as it was first spelt, so that the model takes it as one."""
    first: dict[str, str] = {}

    def spelled(text: str | None) -> str | None:
        return text and first.setdefault(name_key(text), text)

    return {item: Traits(spelled(one.style), spelled(one.origin), one.price) for item, one in traits.items()}
