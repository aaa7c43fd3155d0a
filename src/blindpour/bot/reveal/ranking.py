"""The result's message. Discord opens a channel at its end, so the ranking comes last and the rest above."""

from collections.abc import Iterator, Mapping

from discord import ui

from blindpour.bot import routes, sentences
from blindpour.bot.reveal import notes, part_points
from blindpour.bot.reveal.awards import award_lines, lone_awards
from blindpour.bot.reveal.feedback import OWN
from blindpour.bot.reveal.figures import drink_menu, place
from blindpour.bot.reveal.kinds import telling
from blindpour.bot.ui.screen import Attachment, Row, Screen, button, primary, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.inference.jobs import Chart
from blindpour.languages import N_, _, ngettext, pgettext
from blindpour.languages.formats import labelled, listed, spans
from blindpour.storage.reveal.posts import RANKING, Post
from blindpour.storage.reveal.results import Reason
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.scoring.pads import OWNER
from blindpour.storage.tasting.seats import Seat

_ROOM = 3800  # of Discord's 4,000 characters: the history adds a line of its own
_ON_A_PHONE = 12  # places, with their chart
_SHORT = 7  # places, which leave room on the screen for a menu

_REVISED: dict[Reason, str] = {
    "reopened": N_("Scoring was reopened."),
    "glasses": N_("A glass was voided or restored."),
    "tasters": N_("A taster was left out or counted again."),
    "names": N_("The bottles in the glasses changed what is ranked."),
    "retry": N_("The model ran this time."),
}


def revision_lines(reveal: Reveal) -> str:
    """Say that this is not the result as it was first revealed, if so."""
    flight, revision = reveal.flight, reveal.revision
    why = revision.correction or (_(_REVISED[revision.reason]) if revision.reason in _REVISED else None)
    return lines(
        why
        and "🔁 "
        + _("**Revision {number}:** {why} It replaces the earlier result.", number=revision.number, why=why),
        "⚠️ " + _("Scores changed after a reveal.") if flight.rescored else None,
    )


def _heading(reveal: Reveal) -> str:
    title = f"## {plain(reveal.flight.full_title, 150)}"
    return lines(title, revision_lines(reveal), telling(reveal).headline())


def _knower_caveats(reveal: Reveal) -> Iterator[str]:
    """Say which of the tasters were not blind."""
    counted = reveal.labels().tasters
    seats = [seat for seat in reveal.seats if seat.alias in counted]

    def who(knew: list[Seat]) -> str:
        if reveal.flight.anonymous:
            return ngettext("{count} taster", "{count} tasters", len(knew))
        return listed([plain(seat.name, 40) for seat in knew])

    if knew := [seat for seat in seats if seat.knew_order]:
        # TRANSLATORS: {who} is a list of names, or "2 tasters"
        yield ngettext(
            "{who} knew the order while scoring was open.",
            "{who} knew the order while scoring was open.",
            len(knew),
            who=who(knew),
        )
    if knew := [seat for seat in seats if seat.knows_some and not seat.knew_order]:
        yield ngettext(
            "{who} knew some of the glasses while scoring was open.",
            "{who} knew some of the glasses while scoring was open.",
            len(knew),
            who=who(knew),
        )
    if knew := [seat for seat in seats if seat.knows_bottles and not seat.knew_order]:
        yield ngettext(
            "{who} knew the bottles while scoring was open.",
            "{who} knew the bottles while scoring was open.",
            len(knew),
            who=who(knew),
        )


def _caveats(reveal: Reveal) -> Iterator[str]:
    if telling(reveal).has_ranking:
        yield from sentences.notes(reveal.result, lambda item: plain(reveal.name(item), 40))
    if not reveal.flight.scoresheet.deals_cups:  # knowing the drinks does not tell which is in a cup
        yield from _knower_caveats(reveal)
    # They are named in an anonymous tasting too: that ties them to no pseudonym.
    if early := [plain(seat.name, 40) for seat in reveal.seats if seat.saw_ballots]:
        yield ngettext(
            "{names} keyed in paper ballots, and so saw them before the reveal.",
            "{names} keyed in paper ballots, and so saw them before the reveal.",
            len(early),
            names=listed(early, 4),
        )
    if own := len(reveal.own_scores):
        yield ngettext(
            "Left out: {count} score for a taster's own entry.",
            "Left out: {count} scores for a taster's own entry.",
            own,
        )
    if unfinished := len(reveal.unfinished):
        yield ngettext(
            "{count} unfinished sheet did not count.", "{count} unfinished sheets did not count.", unfinished
        )
    if voided := [glass for glass, sample in reveal.samples.items() if sample.voided]:
        yield ngettext(
            "Voided: glass {glasses}.", "Voided: glasses {glasses}.", len(voided), glasses=spans(voided)
        )
    if followed := [glass for glass in voided if glass in reveal.voided_in_heats]:
        yield ngettext(
            "Voided in the heats, and so here too: glass {glasses}.",
            "Voided in the heats, and so here too: glasses {glasses}.",
            len(followed),
            glasses=spans(followed),
        )
    if excluded := sum(seat.excluded for seat in reveal.seats):
        yield ngettext("The host left out {count} taster.", "The host left out {count} tasters.", excluded)


def caveat_lines(reveal: Reveal) -> list[str]:
    """A line on each thing that a reader needs to know to judge the result."""
    return [f"ℹ️ {caveat}" for caveat in _caveats(reveal)]


def _entrants(reveal: Reveal, room: int) -> str | None:
    """List who brought what, if that says more than the winner's award. The rest is under Figures."""
    found = []
    for item in reveal.result.items:
        if people := [plain(person, 30) for person in reveal.bringers(item.id)]:
            found.append(labelled(plain(reveal.name(item.id), 30), listed(people, 2)))
    heading = "**" + _("Who brought what") + "**\n-# "
    room -= len(heading)
    return heading + within(found, min(900, room), " · ") if len(found) > 1 and room > 100 else None


def _buttons(reveal: Reveal) -> list[Row]:
    flight_id = reveal.flight.id
    has_figures = telling(reveal).has_ranking
    has_card = has_figures or not reveal.flight.name or reveal.game.guesses
    catch_up = button(_("Catch up"), routes.CATCH_UP(flight_id, 0, False))
    return rows(
        primary(_("My card"), routes.CARD(flight_id, OWNER)) if has_card else None,
        button(_("Figures"), routes.FIGURES(flight_id, 0)) if has_figures else None,
        button(_("My feedback"), routes.FEEDBACK(flight_id, OWN, 0)) if reveal.has_entrants else None,
        catch_up if reveal.flight.takes_late_scores else None,
        button(_("Notes"), routes.ALL_NOTES(flight_id, 0)) if reveal.remarks or reveal.hidden_notes else None,
        button(_("Guesses"), routes.GUESS_POINTS(flight_id)) if reveal.game.guesses else None,
        button(pgettext("verb", "Share"), routes.SHARE(flight_id)),
        button(_("Try the model again"), routes.RETRY_MODEL(flight_id)) if reveal.result.fell_back else None,
    )


def result_screen(reveal: Reveal, charts: Mapping[Chart, Attachment]) -> Screen:
    """Lay out a flight's whole result.

    What follows the separator has to fit a phone's screen. Anything more belongs above it.
    """
    if not telling(reveal).has_ranking:
        small_print = lines(within(lone_awards(reveal), 700), within(caveat_lines(reveal), 700))
        return Screen(_heading(reveal), small_print, _buttons(reveal))
    leading, trailing = reveal.result.items[:_ON_A_PHONE], reveal.result.items[_ON_A_PHONE:]
    heading = _heading(reveal)
    more = ngettext("{count} more place further up", "{count} more places further up", len(trailing))
    ranking = lines(
        *(place(reveal, item, 80) for item in leading),
        f"-# {more} ↑" if trailing else None,
        telling(reveal).figures.legend(),
    )
    awards = [*part_points.best_lines(reveal.result, reveal.labels().items), *award_lines(reveal)]
    caveats = within(caveat_lines(reveal), 700)
    drinks, is_short = drink_menu(reveal, reveal.result.items), len(leading) <= _SHORT
    # The characters that are left go to the awards, the lower places, the entrants, and then to notes.
    rest = "**" + _("The rest of the ranking") + "**\n"
    room = _ROOM - len(heading) - len(ranking) - len(rest)
    closing = lines(within(awards, min(900, room - len(caveats))), caveats)
    room -= len(closing)
    lower = within([place(reveal, item, 40) for item in trailing], room) if trailing else ""
    room -= len(lower)
    entrants = _entrants(reveal, room)
    quotes = notes.highlights(reveal, room - len(entrants or "") - len("\n"))
    return Screen(
        charts.get("tasters"),
        charts.get("scores"),
        charts.get("parts"),
        lower and rest + lower,
        lines(entrants, quotes),
        closing,
        None if is_short else drinks,
        ui.Separator(),
        heading,
        charts.get("ranking"),
        ranking,
        drinks if is_short else None,
        _buttons(reveal),
    )


def replaced_screen(post: Post) -> Screen:
    """All that is left of a ranking or a place once its result no longer stands."""
    if post.step != RANKING:
        return Screen("-# ↩️ " + _("The place that was here no longer stands."))
    why = post.correction or _(_REVISED[post.reason])
    return Screen("-# ↩️ " + _("The result that was here no longer stands. {why}", why=why))
