"""The check before a reveal or a final: a line on each thing that is missing, and the way to mend it."""

from collections.abc import Iterator
from typing import NamedTuple

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting import who_is_who
from blindpour.bot.hosting.panel import no_name_yet
from blindpour.bot.ui.guesses import question_names
from blindpour.bot.ui.screen import Button, Part, Screen, button, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import listed, spans
from blindpour.storage.hosting.readiness import Missing
from blindpour.storage.tasting.finalists import final_among
from blindpour.storage.tasting.options import Option


class Caution(NamedTuple):
    text: str
    next_step: Button | None = None


def _consequences(missing: Missing) -> Iterator[Caution]:
    """What a reveal does beyond the obvious."""
    flight = missing.flight
    if missing.skips_final:
        text = "🏁 " + _(
            "There has been no final. Pour one first, so that it is tasted before the leaders are known."
        )
        yield Caution(text, primary(_("A final"), routes.FINAL_PAGE(flight.id)))
    if flight.opens_at and flight.closes_at:
        title, countdown = plain(flight.full_title), f"<t:{flight.closes_at}:R>"
        # TRANSLATORS: {countdown} is such as "in 2 hours"
        text = _("**{title}** is revealed by itself {countdown}.", title=title, countdown=countdown)
        yield Caution(f"📅 {text}")
    if missing.alongside and flight.is_final:
        heats = [plain(heat.name or "", 45) for heat in missing.alongside]
        yield Caution("🥂 " + _("This first reveals **{heats}**, and then the final.", heats=listed(heats)))
    elif final := final_among(missing.alongside):
        text = "🏁 " + _(
            "The final is not revealed yet, and this would show its tasters who the leaders are."
        )
        yield Caution(text, button(_("Go to the final"), routes.PANEL(final.id)))
    elif missing.alongside:
        yield Caution("🥂 " + _("This reveals only **{flight}**.", flight=plain(flight.name or "")))
    if why := flight.obstacle_to(Option.REOPENING):
        yield Caution(f"🔒 {why}")


def _marks(missing: Missing) -> Iterator[Caution]:
    flight = missing.flight
    if missing.too_few:
        text = _(
            "It takes {fewest} tasters to show anything, and this has only {number} so far.",
            fewest=flight.scoresheet.fewest_tasters,
            number=missing.too_few,
        )
        yield Caution(f"⚠️ {text}")
    if missing.unfinished:
        names = [f"{plain(one.name, 50)} ({one.done}/{one.due})" for one in missing.unfinished]
        reopen = button(_("Reopen scoring"), routes.REOPEN(flight.id)) if flight.state == "closed" else None
        if flight.anonymous:
            text = _("Not finished: {number} of the tasters.", number=len(names))
        else:
            text = _("Not finished: {names}.", names=listed(names, 8))
        yield Caution(f"⏳ {text}", reopen)
    if missing.ballots_out:
        names = list(dict.fromkeys(plain(name, 40) for out in missing.ballots_out.values() for name in out))
        key_in = button(_("Key in ballots"), routes.ASK_BALLOTS(next(iter(missing.ballots_out))))
        yield Caution("📝 " + _("Paper ballots still out: {names}.", names=listed(names, 8)), key_in)
    has_lists = flight.plan and flight.state == "open"
    plan = button(_("Who tastes what"), routes.PLAN_PAGE(flight.id)) if has_lists else None
    if untasted := missing.untasted:
        text = ngettext(
            "Nobody has tasted glass {glasses} yet.",
            "Nobody has tasted glasses {glasses} yet.",
            len(untasted),
            glasses=cut(spans(untasted), 200),
        )
        yield Caution(f"🫗 {text}", plan)
    if missing.dropped:
        text = ngettext(
            "Out of the running: {count} entry without a score that counts.",
            "Out of the running: {count} entries without a score that counts.",
            missing.dropped,
        )
        why = ngettext("It was skipped.", "They were skipped.", missing.dropped)
        if flight.own_scores_out:
            why = ngettext(
                "Only its maker scored it, or it was skipped.",
                "Only their makers scored them, or they were skipped.",
                missing.dropped,
            )
        yield Caution(f"🚫 {text} {why}", plan)


def _glasses(missing: Missing) -> Iterator[Caution]:
    flight_id = missing.flight.id
    if missing.unnamed:
        text = f"🏷️ {no_name_yet(missing.unnamed)} " + _("You can also add names afterwards.")
        yield Caution(text, button(_("Name the samples"), routes.ASK_NAMES(flight_id)))
    if any(question.kind == "price" for question in missing.unanswered):
        yield Caution(
            "🔮 " + _("Price guesses need the real prices. Enter them afterwards, under Glasses, Details.")
        )
    if names := question_names(question for question in missing.unanswered if question.is_typed):
        text = _(
            "No answers yet for {questions}. You can also enter them afterwards, under Options.",
            questions=names,
        )
        yield Caution(f"🔮 {text}")
    if unpoured := missing.people.unpoured:
        text = "🍾 " + ngettext(
            "In no glass yet, and so credited to nobody: {count} brought bottle.",
            "In no glass yet, and so credited to nobody: {count} brought bottles.",
            unpoured,
        )
        yield Caution(text, button(_("Pick the bottles"), routes.ASK_BOTTLE(flight_id, 0, False)))


def _people(missing: Missing) -> Iterator[Caution]:
    ends = missing.people
    entrants = button(_("Entrants"), routes.ENTRANTS_PAGE(missing.flight.id))
    if ends.unentered:
        text = ngettext(
            "No entrant yet for glass {glasses}, so every score there counts.",
            "No entrant yet for glasses {glasses}, so every score there counts.",
            len(ends.unentered),
            glasses=cut(spans(ends.unentered), 200),
        )
        yield Caution(f"⚠️ {text}", entrants)
    for text in who_is_who.name_cautions(ends):
        yield Caution(text, who_is_who.link(missing.flight, ends) or entrants)


def cautions(missing: Missing) -> list[Caution]:
    consequences = () if missing.step == "final" else _consequences(missing)
    return [*consequences, *_marks(missing), *_glasses(missing), *_people(missing)]


def check_screen(missing: Missing, heading: str, go_ahead: Button, *more: Part) -> Screen:
    """Ask for the go-ahead, below what is missing and the buttons that mend it."""
    found = cautions(missing)
    next_steps = {one.next_step.custom_id: one.next_step for one in found if one.next_step}
    return Screen(
        heading,
        ui.Separator() if found else None,
        lines(*(one.text for one in found)),
        rows(*next_steps.values(), width=2),
        rows(go_ahead, button(_("Not yet"), routes.PANEL(missing.flight.id))),
        *more,
    )
