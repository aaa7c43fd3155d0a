"""The result's message: a headline, the ranking with its figures in small print, awards and charts."""

from collections.abc import Mapping
from functools import partial

from discord import ui

from blindpour.bot import routes, sentences
from blindpour.bot.reveal import parts
from blindpour.bot.reveal.awards import award_lines
from blindpour.bot.ui.figures import LIKELY_MEANS, likely, place_line
from blindpour.bot.ui.paging import page_buttons
from blindpour.bot.ui.screen import TEXT_LIMIT, Attachment, Screen, button, primary, rows
from blindpour.bot.ui.text import count, glass_list, lines, listed, plain, within
from blindpour.inference.jobs import Chart
from blindpour.inference.result import ItemResult, Result
from blindpour.storage.reveal.posts import RANKING, Replaced
from blindpour.storage.reveal.results import Reason
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.scoring.pads import OWNER

PAGE = 10  # places that come with all their figures

_REVISED: dict[Reason, str] = {
    "reopened": "Scoring was reopened.",
    "glasses": "A glass was voided or restored.",
    "tasters": "A taster was left out or counted again.",
    "names": "The names changed which glasses are the same drink.",
    "retry": "The model ran this time.",
}
_BASIS = {"adjusted": "adjusted score", "mean": "plain mean", "dirichlet": "Dirichlet average"}


def _chance(probability: float) -> str:
    return "<1%" if probability < 0.005 else ">99%" if probability >= 0.995 else f"{probability:.0%}"


def _place(reveal: Reveal, item: ItemResult, name_room: int) -> str:
    result, name = reveal.result, plain(reveal.name(item.id), name_room)
    if result.score(item) is None:
        return f"{name} · no scores"
    medal = "🥇 " if item.rank == 1 and result.verdict != "single" else ""
    return place_line(result, item, medal + name)


def figures(reveal: Reveal, item: ItemResult, in_full: bool = True) -> str:
    """The small print under a place. Only in full has it figures that say something of other places."""
    result, shown = reveal.result, reveal.result.scale.format_average
    glasses = reveal.revision.pours[item.id]
    facts = []
    if item.adjusted is not None and item.interval:
        bounds = likely(result, item.interval)
        facts.append(bounds if result.basis == "adjusted" else f"adjusted {shown(item.adjusted)} ({bounds})")
    if in_full and item.p_best is not None and result.verdict != "single":
        facts.append(f"{_chance(item.p_best)} best")
    if result.basis != "mean" and item.mean is not None:
        facts.append(f"mean {shown(item.mean)}")
    if in_full and result.basis != "dirichlet" and item.dirichlet is not None:
        facts.append(f"Dirichlet {shown(item.dirichlet)}")
    facts.append(count(item.n, "score"))
    if reveal.samples[item.id].name:
        facts.append(glass_list(glasses[:4]))
    return "-# " + " · ".join(fact.replace(" ", "\u00a0") for fact in facts)


def _detailed(reveal: Reveal, items: list[ItemResult], name_room: int) -> list[str]:
    return [
        lines(_place(reveal, item, name_room), figures(reveal, item) if item.n else None) for item in items
    ]


def _legend(result: Result) -> str:
    legend = f"-# Ranked by {_BASIS[result.basis]}"
    if result.basis == "adjusted":
        legend += ": what this table would give on average"
    return f"{legend}. {LIKELY_MEANS}" if result.model else f"{legend}."


def _heading(reveal: Reveal) -> str:
    flight, revision = reveal.flight, reveal.revision
    revised = revision.correction or _REVISED.get(revision.reason)
    return lines(
        f"## {plain(flight.full_title, 150)}",
        revised and f"🔁 **Revision {revision.number}:** {revised} It replaces the earlier result.",
        "⚠️ Scores changed after a reveal." if flight.rescored else None,
        sentences.headline(reveal.result, lambda item: f"**{plain(reveal.name(item), 80)}**"),
    )


def _caveats(reveal: Reveal) -> list[str]:
    flight = reveal.flight
    caveats = sentences.notes(reveal.result, lambda item: plain(reveal.name(item), 40))
    counted = reveal.labels().tasters
    seats = [seat for seat in reveal.seats if seat.alias in counted]
    knowers = {
        "the order": [seat for seat in seats if seat.knew_order],
        "some of the glasses": [seat for seat in seats if seat.knows_some and not seat.knew_order],
    }
    for what, knew in knowers.items():
        names = count(len(knew), "taster") if flight.anonymous else listed([plain(s.name, 40) for s in knew])
        caveats += [f"{names} knew {what} while scoring was open."] if knew else []
    caveats += parts.unfinished_caveats(reveal)
    if voided := [glass for glass, sample in reveal.samples.items() if sample.voided]:
        caveats.append(f"Voided: {glass_list(voided)}.")
    if excluded := sum(seat.excluded for seat in reveal.seats):
        caveats.append(f"The host left out {count(excluded, 'taster')}.")
    return [f"ℹ️ {caveat}" for caveat in caveats]


def result_screen(reveal: Reveal, charts: Mapping[Chart, Attachment]) -> Screen:
    flight, result = reveal.flight, reveal.result
    heading, legend = _heading(reveal), _legend(result)
    closing = lines(within(award_lines(reveal), 700), within(_caveats(reveal), 800))
    places = _detailed(reveal, result.items[:PAGE], 80)
    places += [_place(reveal, item, 40) for item in result.items[PAGE:]]
    room = TEXT_LIMIT - len(heading) - len(closing) - len(legend) - 1
    buttons = rows(
        primary("My card", routes.CARD(flight.id, OWNER)),
        button("All figures", routes.FIGURES(flight.id, 0)) if len(result.items) > PAGE else None,
        button("Try the model again", routes.RETRY_MODEL(flight.id)) if result.model is None else None,
    )
    ranking = lines(within(places, room), legend)
    return Screen(
        heading,
        charts.get("ranking"),
        ranking,
        ui.Separator(),
        closing,
        charts.get("scores"),
        charts.get("tasters"),
        buttons,
    )


def replaced_screen(post: Replaced) -> Screen:
    """All that is left of a ranking or a place that another message has taken over from."""
    if post.still_stands:
        return Screen("-# Posted again further down.")
    if post.step != RANKING:
        return Screen("-# ↩️ The place that was here no longer stands.")
    why = post.correction or _REVISED[post.reason]
    return Screen(f"-# ↩️ The result that was here no longer stands. {why}")


def figures_screen(reveal: Reveal, start: int) -> Screen:
    items, flight_id = reveal.result.items, reveal.flight.id
    turns = page_buttons(partial(routes.FIGURES, flight_id), start, PAGE, len(items), ("Higher", "Lower"))
    return Screen(
        f"### {plain(reveal.flight.full_title)}",
        lines(*_detailed(reveal, items[start : start + PAGE], 150), _legend(reveal.result)),
        rows(*turns),
    )
