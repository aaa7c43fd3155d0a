"""What `/import` understood of a sheet, shown before anything is written."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from discord import ui

from blindpour.bot.history import routes
from blindpour.bot.ui.screen import Row, Screen, button, menus, primary, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.languages import _, ngettext, pgettext
from blindpour.languages.formats import day, grouped, listed
from blindpour.storage.history.imports.summary import Example, NewTasting, Summary
from blindpour.storage.history.imports.uploads import Upload
from blindpour.storage.history.leaderboard.leaderboards import UNCATEGORISED
from blindpour.storage.sheets import Ambiguous, Answer

_SHOWN = 5  # tastings
_TASTERS_ROOM = 340  # characters


def extent(summary: Summary) -> str:
    return " · ".join(
        [
            ngettext("{count} tasting", "{count} tastings", len(summary.tastings)),
            ngettext("{count} score", "{count} scores", summary.scores),
        ]
    )


def _ways_out(upload: Upload) -> list[Row]:
    return rows(
        button(_("Adjust"), routes.ASK_ADJUST(upload.id)),
        button(_("Cancel"), routes.CANCEL_IMPORT(upload.id)),
    )


def answer_value(answer: Answer) -> str:
    """An answer as a menu carries it."""
    return " ".join([answer.option, *answer.values])


def question_screen(upload: Upload, asked: Ambiguous) -> Screen:
    answers = {answer_value(answer): answer.label for answer in asked.answers}.items()
    return Screen(
        lines(f"### {plain(upload.filename, 100)}", plain(asked.question, 800)),
        menus(routes.ANSWER(upload.id), _("Pick an answer"), answers),
        _ways_out(upload),
    )


def refusal_screen(upload: Upload, cause: str) -> Screen:
    advice = "-# " + _("Nothing was imported. **Adjust** can say which column is which.")
    return Screen(
        lines(f"### {plain(upload.filename, 100)}", f"⚠️ {plain(cause, 800)}", advice), _ways_out(upload)
    )


def _tasting(tasting: NewTasting) -> str:
    facts = [
        day(tasting.date),
        ngettext("{count} taster", "{count} tasters", tasting.tasters),
        ngettext("{count} sample", "{count} samples", tasting.samples),
    ]
    if tasting.flights:
        facts.append(ngettext("{count} flight", "{count} flights", tasting.flights))
    if tasting.anonymous:
        facts.append(_("anonymous"))
    if tasting.basis == "mean":
        facts.append(_("plain mean"))
    return lines(f"**{plain(tasting.name, 80)}**", "-# " + " · ".join(facts))


def _commonest(names: Counter[str] | Counter[str | None], most: int) -> str:
    return listed([plain(name or _(UNCATEGORISED), 40) for name, _flights in names.most_common()], most)


def _source(names: Counter[str], source: str) -> str:
    # TRANSLATORS: how many names were found, and where in the sheet: "12, from: “Judge”"
    return "-# " + _("{number}, from: {source}", number=grouped(len(names)), source=plain(source, 150))


def _also_read(summary: Summary) -> list[str]:
    traits = {"style": _("styles"), "origin": _("origins"), "price": _("prices")}
    details = [traits[trait] for trait in summary.traits]
    if summary.has_notes:
        details.append(pgettext("what a sheet holds", "notes"))
    if summary.has_bringers:
        details.append(_("who brought what"))
    return details


def _facts(summary: Summary, first: Example) -> str:
    tasters, samples, parts = summary.tasters, summary.samples, summary.parts
    example = first.scoresheet.example(plain(first.taster, 40), plain(first.sample, 60), first.figure)
    found, details = first.sources, _also_read(summary)
    # Only the user can see that Tannin is nobody, so as many tasters are named as there is room for.
    lengths = accumulate(len(plain(name, 40)) + 2 for name, _flights in tasters.most_common())
    fitting = sum(length <= _TASTERS_ROOM for length in lengths)
    return lines(
        _fact(_("Tasters"), _commonest(tasters, max(8, fitting))),
        _source(tasters, found.tasters) if found else None,
        _fact(_("Samples"), _commonest(samples, 6)),
        _source(samples, found.samples) if found else None,
        _fact(_("Scores"), plain(found.scores, 150)) if found else None,
        _fact(_("Parts"), plain(", ".join(part.typed() for part in parts), 200)) if parts else None,
        _fact(_("For example"), example),
        _fact(_("Scale"), _commonest(summary.scales, 5)),
        _fact(_("Category"), _commonest(summary.categories, 5)),
        _fact(_("Also read"), listed(details)) if details else None,
    )


def _fact(label: str, value: str) -> str:
    return _("**{label}:** {value}", label=label, value=value)


def _remarks(summary: Summary) -> Iterator[str]:
    likenesses = [
        _(
            "{title} is much like {other} ({date})",
            title=plain(new, 40),
            other=plain(past.full_title, 40),
            date=day(past.date),
        )
        for new, past in summary.near_copies
    ]
    if likenesses:
        yield "⚠️ " + _(
            "Perhaps here already in another version, and would count twice: {likenesses}.",
            likenesses=listed(likenesses, 3),
        )
    if grown := [plain(title, 40) for title in summary.partly_known]:
        yield "⚠️ " + _(
            "The new flights of {titles} would get an entry of their own. For one entry, delete the old "
            "first.",
            titles=listed(grown, 3),
        )
    if known := [plain(title, 40) for title in summary.known_flights]:
        yield "☑️ " + _("Here already, and left out: {titles}.", titles=listed(known, 3))
    for remark in summary.remarks:
        yield f"-# ℹ️ {plain(remark, 300)}"


def preview_screen(summary: Summary) -> Screen:
    upload, tastings = summary.upload, summary.tastings
    heading = f"### {plain(upload.filename, 100)}"
    if not summary.example:
        known = ngettext(
            "Its tasting is in the history already, so there is nothing to import.",
            "All its {count} tastings are in the history already, so there is nothing to import.",
            summary.known_tastings,
        )
        return Screen(lines(heading, f"☑️ {known}"))
    more = _("… and {number} more", number=grouped(len(tastings) - _SHOWN)) if tastings[_SHOWN:] else None
    return Screen(
        lines(heading, extent(summary), _("Nothing is written until you tap **Import**.")),
        ui.Separator(),
        _facts(summary, summary.example),
        ui.Separator(),
        lines(*map(_tasting, tastings[:_SHOWN]), more),
        ui.Separator(),
        within(_remarks(summary), 1400),
        rows(primary(pgettext("verb", "Import"), routes.IMPORT(upload.id, summary.checksum))),
        _ways_out(upload),
    )
