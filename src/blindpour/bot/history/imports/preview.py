"""What `/import` understood of a sheet, shown before anything is written."""

from collections import Counter

from discord import ui

from blindpour.bot.history import routes
from blindpour.bot.ui.screen import Row, Screen, button, menus, primary, rows
from blindpour.bot.ui.text import count, lines, plain, within
from blindpour.languages.formats import day, listed
from blindpour.storage.history.imports.summary import Example, NewTasting, Summary
from blindpour.storage.history.imports.uploads import Upload
from blindpour.storage.sheets import Ambiguous, Answer

_SHOWN = 5  # tastings


def extent(summary: Summary) -> str:
    return f"{count(len(summary.tastings), 'tasting')} with {count(summary.scores, 'score')}"


def _ways_out(upload: Upload) -> list[Row]:
    return rows(
        button("Adjust", routes.ASK_ADJUST(upload.id)), button("Cancel", routes.CANCEL_IMPORT(upload.id))
    )


def answer_value(answer: Answer) -> str:
    """An answer as a menu carries it."""
    return " ".join([answer.option, *answer.values])


def question_screen(upload: Upload, asked: Ambiguous) -> Screen:
    answers = {answer_value(answer): answer.label for answer in asked.answers}.items()
    return Screen(
        lines(f"### {plain(upload.filename, 100)}", plain(asked.question, 800)),
        menus(routes.ANSWER(upload.id), "Pick an answer", answers),
        _ways_out(upload),
    )


def refusal_screen(upload: Upload, cause: str) -> Screen:
    heading = f"### {plain(upload.filename, 100)}"
    return Screen(
        lines(
            heading,
            f"⚠️ {plain(cause, 800)}",
            "-# Nothing was imported. **Adjust** can say which column is which.",
        ),
        _ways_out(upload),
    )


def _tasting(tasting: NewTasting) -> str:
    size = f"{count(tasting.tasters, 'taster')} · {count(tasting.samples, 'sample')}"
    if tasting.flights:
        size += f" · {count(tasting.flights, 'flight')}"
    anonymous = " · anonymous" if tasting.anonymous else ""
    basis = " · plain mean" if tasting.basis == "mean" else ""
    return f"**{plain(tasting.name, 80)}**\n-# {day(tasting.date)} · {size}{anonymous}{basis}"


def _commonest(names: Counter[str] | Counter[str | None], most: int) -> str:
    return listed([plain(name or "none", 40) for name, _ in names.most_common()], most)


def _facts(summary: Summary, first: Example) -> str:
    tasters, samples, parts = summary.tasters, summary.samples, summary.parts
    example = first.scoresheet.example(plain(first.taster, 40), plain(first.sample, 60), first.figure)
    details = [f"{trait}s" for trait in summary.traits]
    if summary.has_notes:
        details.append("notes")
    if summary.has_bringers:
        details.append("who brought what")
    found = first.sources
    return lines(
        f"**Tasters:** {_commonest(tasters, 8)}",
        f"-# {len(tasters):,}, from {plain(found.tasters, 150)}" if found else None,
        f"**Samples:** {_commonest(samples, 6)}",
        f"-# {len(samples):,}, from {plain(found.samples, 150)}" if found else None,
        f"**Scores:** {plain(found.scores, 150)}" if found else None,
        f"**Parts:** {plain(', '.join(map(str, parts)), 200)}" if parts else None,
        f"**For example:** {example}",
        f"**Scale:** {_commonest(summary.scales, 5)}",
        f"**Category:** {_commonest(summary.categories, 5)}",
        f"**Also read:** {listed(details)}" if details else None,
    )


def _remarks(summary: Summary) -> list[str]:
    known = listed([plain(title, 40) for title in summary.known_flights], 3)
    grown = listed([plain(title, 40) for title in summary.partly_known], 3)
    apart = (
        f"⚠️ The new flights of {grown} would get an entry of their own. For one entry, delete the old first."
    )
    likenesses = [
        f"{plain(new, 40)} is much like {plain(past.full_title, 40)} ({day(past.date)})"
        for new, past in summary.near_copies
    ]
    warning = f"⚠️ Perhaps here already in another version, and would count twice: {listed(likenesses, 3)}."
    found = []
    if likenesses:
        found.append(warning)
    if grown:
        found.append(apart)
    if known:
        found.append(f"☑️ Here already, and left out: {known}.")
    return found + [f"-# ℹ️ {plain(remark, 300)}" for remark in summary.remarks]


def preview_screen(summary: Summary) -> Screen:
    upload, tastings = summary.upload, summary.tastings
    heading = f"### {plain(upload.filename, 100)}"
    if not summary.example:
        known = summary.known_tastings
        every = "Its tasting is" if known == 1 else f"All its {known:,} tastings are"
        return Screen(f"{heading}\n☑️ {every} in the history already, so there is nothing to import.")
    more = f"… and {len(tastings) - _SHOWN:,} more" if len(tastings) > _SHOWN else None
    return Screen(
        lines(heading, f"{extent(summary)}. Nothing is written until you tap **Import**."),
        ui.Separator(),
        _facts(summary, summary.example),
        ui.Separator(),
        lines(*map(_tasting, tastings[:_SHOWN]), more),
        ui.Separator(),
        within(_remarks(summary), 1400),
        rows(primary("Import", routes.IMPORT(upload.id, summary.checksum))),
        _ways_out(upload),
    )
