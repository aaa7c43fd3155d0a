"""One place of a one-by-one reveal. It says nothing about the places still to come."""

from collections import Counter

from blindpour.bot import routes
from blindpour.bot.reveal import notes, part_points
from blindpour.bot.reveal.kinds import telling
from blindpour.bot.reveal.kinds.base import Given
from blindpour.bot.ui.drinks import glass_label, origins
from blindpour.bot.ui.figures import MEDALS, is_tied
from blindpour.bot.ui.screen import Screen, button, primary, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.result import ItemResult
from blindpour.languages import _
from blindpour.languages.formats import listed, ordinal
from blindpour.storage.names import is_respelling
from blindpour.storage.reveal.reveals import Reveal

MOST_NOTES = 3
MOST_NAMED_SCORES = 20
MOST_TALLIED = 10  # different scores


def item_at(reveal: Reveal, step: int) -> ItemResult:
    """The item that a step of the show reveals. Step 1 is the last place."""
    return [item for item in reveal.result.items if item.rank][-step]


def _title(reveal: Reveal, item: ItemResult) -> str:
    assert item.rank
    if is_tied(reveal.result, item):
        # TRANSLATORS: {nth} is an ordinal, such as "2nd"
        place = _("Joint {nth} place", nth=ordinal(item.rank))
    else:
        # TRANSLATORS: {nth} is an ordinal, such as "2nd"
        place = _("{nth} place", nth=ordinal(item.rank))
    return f"{MEDALS[item.rank]} {place}" if item.rank in MEDALS else place


def _about(reveal: Reveal, item: ItemResult) -> str:
    sample, bringers = reveal.samples[item.id], [plain(person, 40) for person in reveal.bringers(item.id)]
    return " · ".join(origins(sample.style, sample.origin, reveal.price(item.id), listed(bringers, 3)))


def _repeat(reveal: Reveal, item: ItemResult, step: int) -> str | None:
    """Warn that names typed during the show reveal a drink poured twice, which its figures predate."""
    earlier = {reveal.samples[item_at(reveal, before).id].entry for before in range(1, step)}
    if reveal.samples[item.id].entry in earlier - {None}:
        return "👯 " + _(
            "Poured twice! The final ranking counts both glasses as one drink, so places may change."
        )
    return None


def _former_name(reveal: Reveal, item: ItemResult) -> str | None:
    """The other drink that this place was given to at first, if it was."""
    former, name = reveal.samples[item.id].shown_as, reveal.samples[item.id].name
    return former if former and not is_respelling(former, name or "") else None


def _corrections(reveal: Reveal, step: int) -> str:
    """Say that this place was renamed, and on the newest place also which earlier ones were."""
    former = _former_name(reveal, item_at(reveal, step))
    above = []
    if step == reveal.flight.shown:
        for before in range(1, step):
            if _former_name(reveal, item := item_at(reveal, before)):
                above.append(plain(reveal.name(item.id), 40))
    return lines(
        former and "✏️ " + _("Corrected: this place was first given to {name}.", name=plain(former)),
        "✏️ " + _("Corrected above: the place of {names}.", names=listed(above, 3)) if above else None,
    )


def _scores(reveal: Reveal, marks: list[Given]) -> str:
    ratings = sorted(marks, key=lambda mark: -mark.merit)
    if len(ratings) > MOST_NAMED_SCORES:
        tally = Counter(rating.words for rating in ratings)
        if len(tally) <= MOST_TALLIED:
            return " · ".join(f"{times}×\u00a0**{word}**" for word, times in tally.items())
        quarter = len(ratings) // 4
        best, upper, lower, worst = (ratings[at].words for at in (0, quarter, -1 - quarter, -1))
        return _(
            "From **{worst}** to **{best}**, with the middle half from **{lower}** to **{upper}**.",
            worst=worst,
            best=best,
            lower=lower,
            upper=upper,
        )
    given: dict[int, list[str]] = {}
    for rating in ratings:
        given.setdefault(rating.taster, []).append(rating.words)
    names = reveal.labels().tasters
    return " · ".join(
        f"{plain(names[alias], 40)}\u00a0**{' & '.join(scores)}**" for alias, scores in given.items()
    )


def _notes(reveal: Reveal, item: ItemResult) -> list[str]:
    """Quote a few notes, from the taster who liked it most to the one who liked it least."""
    noted = notes.by_item(reveal).get(item.id, [])
    if reveal.result.has_scores:
        noted = [note for note in noted if note.score is not None]
    if len(noted) > MOST_NOTES:
        noted = [noted[0], noted[len(noted) // 2], noted[-1]]
    return [
        "> " + _("“{note}” – {taster}", note=plain(note.text), taster=plain(note.taster, 40))
        for note in noted
    ]


def place_screen(reveal: Reveal, step: int) -> Screen:
    flight, result, item = reveal.flight, reveal.result, item_at(reveal, step)
    told = telling(reveal)
    score, marks = told.figures.main(result.score(item)), told.given(item=item.id)
    glasses = glass_label(reveal.revision.pours[item.id][:4])
    text = lines(
        f"**{_title(reveal, item)}**" + (f" · {glasses}" if reveal.samples[item.id].name else ""),
        f"## {plain(reveal.name(item.id))} · {score}",
        _about(reveal, item),
        _corrections(reveal, step),
        _repeat(reveal, item, step),
        part_points.breakdown(flight.scoresheet.parts, (mark.parts for mark in marks)),
        "-# " + _("The model could not run, so these places come from an average alone.")
        if result.fell_back
        else None,
    )
    buttons = []
    if flight.state == "showing" and step == flight.shown:
        onwards = _("Show the ranking") if step == reveal.revision.places else _("Next place")
        naming = _("Fix the name") if reveal.samples[item.id].name else _("Name it")
        name_it = button(naming, routes.ASK_NAME(flight.id, item.id))
        buttons = rows(primary(onwards, routes.NEXT_PLACE(flight.id, step + 1)), name_it)
    return Screen(text, lines(_scores(reveal, marks), *_notes(reveal, item)), buttons)
