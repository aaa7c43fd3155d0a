"""The form for the answers to the host's questions."""

from blindpour.bot import routes
from blindpour.bot.hosting.columns import for_all, hidden_hint, in_box, is_hidden, read_back, read_box
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.guesses import box_key, read_answer
from blindpour.bot.ui.numbered import numbered
from blindpour.bot.ui.screen import TEXT_LIMIT, Item, field, form
from blindpour.bot.ui.text import lines
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.hosting import games
from blindpour.storage.hosting.games import Answers
from blindpour.storage.questions import Question
from blindpour.storage.tasting import forms
from blindpour.storage.tasting.forms import Hidden, Value


def _in_box(question: Question, value: Value) -> str:
    return question.show(value) if isinstance(value, str | float) else in_box(value)


def _stamp(answers: Answers) -> str:
    """The form's questions and the answers that it shows, as one text to fingerprint."""
    shown = []
    for question, values in answers.items():
        shown.append(str(question))
        shown += [f"{glass}: {value}" for glass, value in values.items() if value not in (None, Hidden())]
    return "\n".join(shown)


@routes.ASK_ANSWERS.handler
async def _ask_answers(ctx: Context, flight_id: int) -> None:
    if not (answers := await ctx.db.read(games.answers_seen_by, ctx.member, flight_id)):
        raise Refusal(_("No question needs answers now."))
    voided = await ctx.db.read(forms.voided_in_form, ctx.member, flight_id)
    boxes: list[Item] = []
    for question, values in answers.items():
        hint = ", ".join(map(question.show, question.choices)) or _(
            "A line a glass. All the same? Start with a line “{all} 12”.", all=for_all()
        )
        if Hidden() in values.values():
            hint = hidden_hint()
        text = numbered({glass: _in_box(question, value) for glass, value in values.items()}, voided)
        boxes.append(field(box_key(question), question.label, text, limit=TEXT_LIMIT, hint=hint))
    await ctx.ask(form(routes.ANSWERS(flight_id, prefilled.remember(_stamp(answers))), _("Answers"), *boxes))


@routes.ANSWERS.handler
async def _answer(ctx: Context, flight_id: int, shown: str) -> None:
    before = await ctx.db.read(games.answers_seen_by, ctx.member, flight_id)
    prefilled.require_current(shown, _stamp(before))
    voided = await ctx.db.read(forms.voided_in_form, ctx.member, flight_id)
    own = await ctx.db.read(forms.own_glasses, ctx.member, flight_id)
    typed: Answers = {}
    for question, stored in before.items():
        typed[question] = {}
        for glass, line in read_box(ctx.typed(box_key(question)), list(stored), voided, own).items():
            is_untouched = is_hidden(line) or line == _in_box(question, stored[glass])
            typed[question][glass] = stored[glass] if is_untouched else read_answer(question, line)
    is_revised = await ctx.db.write(games.answer, ctx.member, flight_id, before, typed)
    by_glass: dict[str, list[Value]] = {}
    for question, values in (await ctx.db.read(games.answers_seen_by, ctx.member, flight_id)).items():
        for glass, value in values.items():
            by_glass.setdefault(f"`#{glass}`", []).append(_in_box(question, value) or "–")
    receipt = _("Answers saved.")
    if is_revised:
        receipt += " " + _("That changes the points, so a marked revision follows.")
    await confirm(ctx, flight_id, lines(receipt, read_back(by_glass)))
