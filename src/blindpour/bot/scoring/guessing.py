"""Guessing on the pad, a glass at a time. On a shared phone, guesses are ticks too."""

import hashlib

from blindpour.bot import routes
from blindpour.bot.scoring.pad import resumed_pad
from blindpour.bot.scoring.turns import first_turn
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.guesses import box_key, point_rules, read_answer, show_answer
from blindpour.bot.ui.numbered import numbered, read_lines
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Part, Screen, button, field, form, menus, primary, rows
from blindpour.bot.ui.text import cut, lines, plain, within
from blindpour.languages import _, ngettext, pgettext
from blindpour.languages.formats import and_list, labelled, spans
from blindpour.refusal import Refusal
from blindpour.storage import questions
from blindpour.storage.hosting import tables
from blindpour.storage.limits import one_line
from blindpour.storage.questions import BOTTLE, Answer, Question, as_text
from blindpour.storage.scoring import guesses
from blindpour.storage.scoring.guesses import Slip
from blindpour.storage.tasting.forms import LinesChanged


def _value(option: str) -> str:
    """An option's value in a menu. It survives a change of the list, and says nothing of any glass."""
    return hashlib.sha256(option.encode()).hexdigest()[:16]


def _visible(slip: Slip, glass: int, question: Question) -> str:
    """The guess as a form or a menu shows it."""
    guess = slip.guessed.get((glass, question.id))
    return "" if guess is None or slip.pad.shared else question.show(guess)


def _not_blind(slip: Slip) -> str | None:
    if not slip.not_blind:
        return None
    return "-# " + ngettext(
        "No points for glass {glasses}: you typed or saw what was poured.",
        "No points for glasses {glasses}: you typed or saw what was poured.",
        len(slip.not_blind),
        glasses=spans(slip.not_blind),
    )


def _so_far(slip: Slip) -> str:
    found = []
    for glass, asked in slip.asked.items():
        made = []
        for question in asked:
            if (guess := slip.guessed.get((glass, question.id))) is not None:
                label = f"{plain(question.label, 40)}\u00a0" if len(asked) > 1 else ""
                made.append(f"{label}**{'✓' if slip.pad.shared else show_answer(question, guess, 50)}**")
        if made:
            found.append(" · ".join([_("Glass {glass}", glass=glass), *made]))
    return within(found, 3000)


def _inputs(slip: Slip, glass: int) -> list[Part]:
    flight_id, asked = slip.pad.flight.id, slip.asked[glass]
    parts: list[Part] = []
    if numbers := [question.label for question in asked if question.is_number]:
        # TRANSLATORS: a button that opens a form, as in "Type Age and Strength"
        label = _("Type {questions}", questions=and_list(numbers))
        parts.append(rows(primary(label, routes.ASK_GUESSES(flight_id, slip.guest, glass))))
    for question in asked:
        options = [(_value(option), question.show(option)) for option in slip.options(question)]
        prompt = _("{question}: pick one", question=question.label)
        if guess := _visible(slip, glass, question):
            prompt = labelled(question.label, guess)
        route = routes.PICK_GUESS(flight_id, slip.guest, glass, question.id)
        if question == BOTTLE:
            route = routes.GUESS_NAME(flight_id, slip.guest, glass)
        parts.append(menus(route, prompt, options))
    return parts


def _glass_at_hand(slip: Slip) -> int | None:
    """Where guessing goes on: at the glass that they have just scored, or the next without a guess."""
    if len(slip.asked) == 1:
        return next(iter(slip.asked))
    order = list(slip.pad.person(slip.guest).entries)
    turn = first_turn(slip.pad, slip.guest)
    return slip.first_unguessed(order[max(order.index(turn.glass) - 1, 0)] if turn else None)


def _heading(slip: Slip, glass: int | None) -> str:
    if glass and slip.pad.shared:
        name = plain(slip.pad.person(slip.guest).name, 60)
        return _("{name}'s guess: What is in glass {glass}?", name=name, glass=glass)
    if glass:
        return _("What is in glass {glass}?", glass=glass)
    if not (blanks := [number for number in slip.asked if not slip.is_done(number)]):
        return _("All guessed")
    return lines(
        _("Your guesses"),
        ngettext(
            "Blanks are left at glass {glasses}.",
            "Blanks are left at glasses {glasses}.",
            len(blanks),
            glasses=spans(blanks),
        ),
    )


def _screen(slip: Slip, glass: int | None) -> Screen:
    """The guessing screen for this glass. Without one, it only lists their guesses."""
    pad, flight_id = slip.pad, slip.pad.flight.id
    glass = glass if glass in slip.asked else None
    others = [(number, _("Glass {glass}", glass=number)) for number in slip.asked if number != glass]
    return Screen(
        lines(_so_far(slip), _not_blind(slip)),
        "### " + _heading(slip, glass),
        *(_inputs(slip, glass) if glass else []),
        lines(
            point_rules(pad.flight.game),
            "-# " + _("A blank costs only its own points. Secret until the reveal."),
        ),
        menus(routes.GUESS_GLASS(flight_id, slip.guest), _("Guess another glass"), others),
        rows(button(_("Back to scores"), routes.RESUME_PAD(flight_id, slip.guest))),
    )


async def _save(ctx: Context, slip: Slip, glass: int, made: dict[tuple[int, int], Answer | None]) -> None:
    """Store guesses for one glass. Once it has them all, move on to the next that has none."""
    slip = await ctx.db.write(guesses.save, ctx.member, slip.pad.flight.id, slip.guest, made)
    if glass in slip.asked and not slip.is_done(glass):
        return await ctx.show(_screen(slip, glass))
    await ctx.show(_screen(slip, slip.first_unguessed(glass)))


def _stamp(slip: Slip, glasses: list[int]) -> str:
    """A fingerprint of the numbers that a form asks for, and of the guesses that it opens with."""
    numbers = [question for question in slip.pad.flight.game if question.is_number]
    shown = []
    for glass in glasses:
        for question in numbers:
            if _visible(slip, glass, question):
                shown.append(f"{glass}: {question.id} {as_text(slip.guessed[glass, question.id])}")
    return prefilled.remember(questions.write(numbers), "\n".join(shown))


def _require_current(slip: Slip, glasses: list[int], shown: str) -> None:
    if shown != _stamp(slip, glasses):
        raise LinesChanged


def _title(slip: Slip, title: str) -> str:
    name = cut(slip.pad.person(slip.guest).name, 20)
    return labelled(name, title) if slip.pad.shared else title


@routes.GUESS.handler
async def _open(ctx: Context, flight_id: int, guest: int) -> None:
    slip = await ctx.db.read(guesses.slip, ctx.member, flight_id, guest)
    question, *more = slip.pad.flight.game
    if more or not question.is_number:
        return await ctx.show(_screen(slip, _glass_at_hand(slip)))
    # One number a glass is quickest in one form for them all.
    text = numbered({glass: _visible(slip, glass, question) for glass in slip.asked})
    label = _("{question}, a line a glass", question=question.label)
    box = field(box_key(question), label, text, limit=1000, hint=question.rule())
    route = routes.GUESS_ALL(flight_id, guest, _stamp(slip, list(slip.asked)))
    await ctx.ask(form(route, _title(slip, pgettext("verb", "Guess")), box))


@routes.GUESS_ALL.handler
async def _guess_all(ctx: Context, flight_id: int, guest: int, shown: str) -> None:
    slip = await ctx.db.read(guesses.slip, ctx.member, flight_id, guest)
    _require_current(slip, list(slip.asked), shown)
    question = next(question for question in slip.pad.flight.game if question.is_number)
    table = await ctx.db.read(tables.load, ctx.server_id, flight_id)
    # The form may have been opened before a glass was voided.
    typed = read_lines(ctx.typed(box_key(question)), sorted(table.glasses + table.voided), table.voided)
    made = {}
    for glass in slip.asked:
        if typed.get(glass) or not slip.pad.shared:  # a shared phone shows no guess, so a blank keeps it
            made[glass, question.id] = read_answer(question, typed.get(glass, ""))
    slip = await ctx.db.write(guesses.save, ctx.member, flight_id, guest, made)
    saved = []
    for glass in slip.asked:
        if (glass, question.id) in slip.guessed:
            saved.append(f"`#{glass}`\u00a0{_visible(slip, glass, question) or '✓'}")
    receipt = lines("✅ " + _("Guesses saved: {guesses}", guesses=" ".join(saved) or "–"), _not_blind(slip))
    await ctx.show(resumed_pad(slip.pad, guest, receipt))


@routes.GUESS_GLASS.handler
async def _pick_glass(ctx: Context, flight_id: int, guest: int) -> None:
    await ctx.show(_screen(await ctx.db.read(guesses.slip, ctx.member, flight_id, guest), parse(ctx.choice)))


@routes.GUESS_NAME.handler
async def _pick_bottle(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    await _pick(ctx, flight_id, guest, glass, BOTTLE.id)


@routes.PICK_GUESS.handler
async def _pick(ctx: Context, flight_id: int, guest: int, glass: int, question_id: int) -> None:
    slip = await ctx.db.read(guesses.slip, ctx.member, flight_id, guest)
    options = [
        option for one in slip.pad.flight.game if one.id == question_id for option in slip.options(one)
    ]
    picked = next((option for option in options if _value(option) == ctx.choice), None)
    if picked is None:
        raise Refusal(_("That is no longer on the list. Open your pad again."))
    await _save(ctx, slip, glass, {(glass, question_id): picked})


@routes.ASK_GUESSES.handler
async def _ask_numbers(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    slip = await ctx.db.read(guesses.slip, ctx.member, flight_id, guest)
    numbers = [one for one in slip.asked.get(glass, []) if one.is_number]
    boxes = [
        field(box_key(one), one.label, _visible(slip, glass, one), limit=20, hint=one.rule())
        for one in numbers
    ]
    if not boxes:
        return await ctx.show(_screen(slip, glass))
    route = routes.TYPE_GUESSES(flight_id, guest, glass, _stamp(slip, [glass]))
    await ctx.ask(form(route, _title(slip, _("Guess glass {glass}", glass=glass)), *boxes))


@routes.TYPE_GUESSES.handler
async def _type_numbers(ctx: Context, flight_id: int, guest: int, glass: int, shown: str) -> None:
    slip = await ctx.db.read(guesses.slip, ctx.member, flight_id, guest)
    _require_current(slip, [glass], shown)
    made = {}
    for question in slip.pad.flight.game:
        typed = one_line(ctx.typed(box_key(question)))
        if question.is_number and (typed or not slip.pad.shared):
            made[glass, question.id] = read_answer(question, typed)
    await _save(ctx, slip, glass, made)
