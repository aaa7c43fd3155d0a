"""The check before a reveal or a final: a line on each thing that is missing, and the way to mend it."""

from collections.abc import Iterator
from typing import NamedTuple

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting import who_is_who
from blindpour.bot.ui.guesses import question_names
from blindpour.bot.ui.screen import Button, Part, Screen, button, primary, rows
from blindpour.bot.ui.text import count, cut, glass_list, lines, plain
from blindpour.languages.formats import listed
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
        text = (
            "🏁 There has been no final. Pour one first, so that it is tasted before the leaders are known."
        )
        yield Caution(text, primary("A final", routes.FINAL_PAGE(flight.id)))
    if flight.opens_at and flight.closes_at:
        yield Caution(f"📅 **{plain(flight.full_title)}** is revealed by itself <t:{flight.closes_at}:R>.")
    if missing.alongside and flight.is_final:
        heats = [plain(heat.name or "", 45) for heat in missing.alongside]
        yield Caution(f"🥂 This first reveals **{listed(heats)}**, and then the final.")
    elif final := final_among(missing.alongside):
        text = "🏁 The final is not revealed yet, and this would show its tasters who the leaders are."
        yield Caution(text, button("Go to the final", routes.PANEL(final.id)))
    elif missing.alongside:
        yield Caution(f"🥂 This reveals only **{plain(flight.name or '')}**.")
    if why := flight.obstacle_to(Option.REOPENING):
        yield Caution(f"🔒 {why}")


def _marks(missing: Missing) -> Iterator[Caution]:
    flight = missing.flight

    def who(names: list[str]) -> str:
        return f"{len(names)} of the tasters" if flight.anonymous else listed(names, 8)

    if missing.too_few:
        fewest = flight.scoresheet.fewest_tasters
        yield Caution(
            f"⚠️ It takes {fewest} tasters to show anything, and this has only {missing.too_few} so far."
        )
    if missing.unfinished:
        names = [f"{plain(one.name, 50)} ({one.done}/{one.due})" for one in missing.unfinished]
        reopen = button("Reopen scoring", routes.REOPEN(flight.id)) if flight.state == "closed" else None
        yield Caution(f"⏳ Not finished: {who(names)}.", reopen)
    if missing.ballots_out:
        names = list(dict.fromkeys(plain(name, 40) for out in missing.ballots_out.values() for name in out))
        key_in = button("Key in ballots", routes.ASK_BALLOTS(next(iter(missing.ballots_out))))
        yield Caution(f"📝 Paper ballots still out: {listed(names, 8)}.", key_in)
    has_lists = flight.plan and flight.state == "open"
    plan = button("Who tastes what", routes.PLAN_PAGE(flight.id)) if has_lists else None
    if missing.untasted:
        yield Caution(f"🫗 Nobody has tasted {cut(glass_list(missing.untasted), 200)} yet.", plan)
    if missing.dropped:
        entries = count(missing.dropped, "entry", "entries")
        why = "Only its maker scored it, or it was skipped" if flight.own_scores_out else "It was skipped"
        yield Caution(f"🚫 Out of the running: {entries} without a score that counts. {why}.", plan)


def _glasses(missing: Missing) -> Iterator[Caution]:
    flight_id = missing.flight.id
    if missing.unnamed:
        text = f"🏷️ No name yet for {glass_list(missing.unnamed)}. You can also add names afterwards."
        yield Caution(text, button("Name the samples", routes.ASK_NAMES(flight_id)))
    if any(question.kind == "price" for question in missing.unanswered):
        yield Caution("🔮 Price guesses need the real prices. Enter them afterwards, under Glasses, Details.")
    if names := question_names(question for question in missing.unanswered if question.is_typed):
        yield Caution(f"🔮 No answers yet for {names}. You can also enter them afterwards, under Options.")
    if unpoured := missing.people.unpoured:
        text = f"🍾 In no glass yet, and so credited to nobody: {count(unpoured, 'brought bottle')}."
        yield Caution(text, button("Pick the bottles", routes.ASK_BOTTLE(flight_id, 0, False)))


def _people(missing: Missing) -> Iterator[Caution]:
    ends = missing.people
    entrants = button("Entrants", routes.ENTRANTS_PAGE(missing.flight.id))
    if ends.unentered:
        glasses = cut(glass_list(ends.unentered), 200)
        yield Caution(f"⚠️ No entrant yet for {glasses}, so every score there counts.", entrants)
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
        rows(go_ahead, button("Not yet", routes.PANEL(missing.flight.id))),
        *more,
    )
