"""One drink in a few lines: its details, and the scores that it got."""

from collections.abc import Sequence

from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.guesses import show_answer
from blindpour.bot.ui.text import plain, within
from blindpour.languages import _, ngettext
from blindpour.languages.formats import number, spans
from blindpour.storage.questions import Question
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.tasting.samples import Sample


def glass_label(glasses: Sequence[int]) -> str:
    return ngettext("Glass {glasses}", "Glasses {glasses}", len(glasses), glasses=spans(glasses))


def glass_and_name(glasses: list[int], name: str | None, name_room: int) -> str:
    numbers = glass_label(glasses[:4])
    return f"{numbers} · **{plain(name, name_room)}**" if name else f"**{numbers}**"


def drink(reveal: Reveal, item: int, name_room: int) -> str:
    """Name an item with its glass numbers, as in "Glass 3 · Stout"."""
    return glass_and_name(reveal.revision.pours[item], reveal.samples[item].name, name_room)


def origins(style: str | None, origin: str | None, price: float | None, bringers: str) -> list[str]:
    """Those of a drink's facts that are known, for a line under its name."""
    facts = [plain(detail) for detail in (style, origin) if detail]
    if price:
        facts.append(_("price {price}", price=format_price(price)))
    if bringers:
        facts.append(_("brought by {names}", names=bringers))
    return facts


def drink_details(sample: Sample, questions: Sequence[Question]) -> str | None:
    """Its style, origin and price, and the answers to what was asked about it."""
    details = [plain(text, 80) for text in (sample.style, sample.origin) if text]
    if sample.price:
        details.append(format_price(sample.price))
    for question in questions:
        if question.is_typed and (answer := sample.answer_to(question)) is not None:
            details.append(f"{plain(question.label, 40)}\u00a0{show_answer(question, answer)}")
    return f"-# {' · '.join(details)}" if details else None


def score_list(scores: Sequence[tuple[str | None, float]]) -> str:
    """Each score after its taster's name, if it has one."""
    entries = []
    for name, score in scores:
        entries.append(f"{plain(name, 40)}\u00a0{number(score)}" if name else number(score))
    return within(entries, 600, separator=" · ")
