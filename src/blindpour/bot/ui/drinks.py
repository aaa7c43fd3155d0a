"""One drink in a few lines: its details, and the scores that it got."""

from collections.abc import Sequence

from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.guesses import show_answer
from blindpour.bot.ui.text import glass_list, plain, within
from blindpour.inference.scale import format_number
from blindpour.storage.questions import Question
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.tasting.samples import Sample


def glass_and_name(glasses: list[int], name: str | None, name_room: int) -> str:
    numbers = glass_list(glasses[:4]).capitalize()
    return f"{numbers} · **{plain(name, name_room)}**" if name else f"**{numbers}**"


def drink(reveal: Reveal, item: int, name_room: int) -> str:
    """Name an item with its glass numbers, as in "Glass 3 · Stout"."""
    return glass_and_name(reveal.revision.pours[item], reveal.samples[item].name, name_room)


def drink_details(sample: Sample, questions: Sequence[Question]) -> str | None:
    """Its style, origin and price, and the answers to what was asked about it."""
    details = [plain(text, 80) for text in (sample.style, sample.origin) if text]
    if sample.price:
        details.append(format_price(sample.price))
    for question in questions:
        if question.is_typed and (answer := sample.answer_to(question)) is not None:
            details.append(f"{plain(question.name, 40)}\u00a0{show_answer(answer)}")
    return f"-# {' · '.join(details)}" if details else None


def score_list(scores: Sequence[tuple[str | None, float]]) -> str:
    """Each score after its taster's name, if it has one."""
    entries = []
    for name, score in scores:
        entries.append(f"{plain(name, 40)}\u00a0{format_number(score)}" if name else format_number(score))
    return within(entries, 600, separator=" · ")
