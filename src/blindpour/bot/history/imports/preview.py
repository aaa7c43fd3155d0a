"""What `/import` understood of a sheet, shown before anything is written."""

import zlib
from collections import Counter

from discord import ui
from msgspec import json

from blindpour.bot.history import routes
from blindpour.bot.ui.screen import Row, Screen, button, menus, primary, rows
from blindpour.bot.ui.text import count, day, lines, listed, plain, within
from blindpour.inference.scale import format_number
from blindpour.storage.history.imports.additions import Additions
from blindpour.storage.history.imports.uploads import Upload
from blindpour.storage.sheets import Ambiguous, Answer, SheetTasting, numbering, occasions

_SHOWN = 5  # tastings


def check(upload: Upload, additions: Additions) -> int:
    """A checksum for the Import button, so that it writes nothing but what was shown above it."""
    return zlib.crc32(json.encode([upload.settings, len(additions.tastings), additions.scores]))


def extent(additions: Additions) -> str:
    return f"{count(len(occasions(additions.tastings)), 'tasting')} with {count(additions.scores, 'score')}"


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


def _tasting(flights: list[SheetTasting]) -> str:
    tasting, tasters = flights[0], {name for flight in flights for name in flight.tasters}
    size = f"{count(len(tasters), 'taster')} · {count(sum(len(one.samples) for one in flights), 'sample')}"
    if tasting.flight:
        size += f" · {count(len(flights), 'flight')}"
    anonymous = " · anonymous" if tasting.anonymous else ""
    basis = " · plain mean" if tasting.basis == "mean" else ""
    return f"**{plain(tasting.name, 80)}**\n-# {day(tasting.date)} · {size}{anonymous}{basis}"


def _commonest(names: Counter[str], most: int) -> str:
    return listed([plain(name, 40) for name, _ in names.most_common()], most)


def _facts(additions: Additions) -> str:
    tastings = additions.tastings
    tasters = Counter(name for tasting in tastings for name in tasting.tasters)
    samples = Counter(sample.label for tasting in tastings for sample in tasting.samples)
    first, score = tastings[0], tastings[0].scores[0]
    sample = next(sample for sample in first.samples if sample.glass == score.glass)
    example = f"{plain(score.taster, 40)} scored {plain(sample.label, 60)} at {format_number(score.score)}"
    if first.unscored == "ranking":
        place = format_number(score.score)
        example = f"{plain(score.taster, 40)} gave {plain(sample.label, 60)} place {place}"
    elif first.unscored:
        example = f"{plain(score.taster, 40)} {'found' if score.score else 'missed'} the odd one"
    details = [
        f"{trait}s"
        for trait in ("style", "origin", "price")
        if any(getattr(one, trait) for tasting in tastings for one in tasting.samples)
    ]
    if any(tasting.unscored_notes or any(one.note for one in tasting.scores) for tasting in tastings):
        details.append("notes")
    if any(one.brought_by for tasting in tastings for one in tasting.samples):
        details.append("who brought what")
    found = first.sources
    parts = next((tasting.parts for tasting in tastings if tasting.parts), ())
    return lines(
        f"**Tasters:** {_commonest(tasters, 8)}",
        f"-# {len(tasters):,}, from {plain(found.tasters, 150)}" if found else None,
        f"**Samples:** {_commonest(samples, 6)}",
        f"-# {len(samples):,}, from {plain(found.samples, 150)}" if found else None,
        f"**Scores:** {plain(found.scores, 150)}" if found else None,
        f"**Parts:** {plain(', '.join(map(str, parts)), 200)}" if parts else None,
        f"**For example:** {example}",
        f"**Scale:** {_commonest(Counter(one.unscored or str(one.scale) for one in tastings), 5)}",
        f"**Category:** {_commonest(Counter(tasting.category or 'none' for tasting in tastings), 5)}",
        f"**Also read:** {listed(details)}" if details else None,
    )


def _remarks(additions: Additions) -> list[str]:
    known = listed([plain(tasting.full_name, 40) for tasting in additions.known], 3)
    grown = listed([plain(title, 40) for title in additions.partly_known], 3)
    apart = (
        f"⚠️ The new flights of {grown} would get an entry of their own. For one entry, delete the old first."
    )
    likenesses = [
        f"{plain(new.full_name, 40)} is much like {plain(past.full_title, 40)} ({day(past.date)})"
        for new, past in additions.near_copies
    ]
    read = dict.fromkeys(remark for tasting in additions.tastings for remark in tasting.remarks)
    numbered = numbering.remarks(additions.tastings, additions.drinks)
    warning = f"⚠️ Perhaps here already in another version, and would count twice: {listed(likenesses, 3)}."
    found = []
    if likenesses:
        found.append(warning)
    if grown:
        found.append(apart)
    if known:
        found.append(f"☑️ Here already, and left out: {known}.")
    return found + [f"-# ℹ️ {plain(remark, 300)}" for remark in (*numbered, *read)]


def preview_screen(upload: Upload, additions: Additions) -> Screen:
    tastings, heading = occasions(additions.tastings), f"### {plain(upload.filename, 100)}"
    if not tastings:
        known = len(occasions(additions.known))
        every = "Its tasting is" if known == 1 else f"All its {known:,} tastings are"
        return Screen(f"{heading}\n☑️ {every} in the history already, so there is nothing to import.")
    more = f"… and {len(tastings) - _SHOWN:,} more" if len(tastings) > _SHOWN else None
    return Screen(
        lines(heading, f"{extent(additions)}. Nothing is written until you tap **Import**."),
        ui.Separator(),
        _facts(additions),
        ui.Separator(),
        lines(*map(_tasting, tastings[:_SHOWN]), more),
        ui.Separator(),
        within(_remarks(additions), 1400),
        rows(primary("Import", routes.IMPORT(upload.id, check(upload, additions)))),
        _ways_out(upload),
    )
