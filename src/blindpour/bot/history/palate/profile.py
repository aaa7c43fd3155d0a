"""`/palate`: one member's taste across tastings. Only they can ask for it, or share it."""

from functools import partial
from statistics import fmean

from discord import app_commands

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.history.leaderboard.ranking import category_choices
from blindpour.bot.ui.charts import attach, try_draw
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.portraits import consent_choice, lean, twin_line
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import (
    MENU_OPTIONS,
    Part,
    Screen,
    button,
    menus,
    primary,
    rows,
)
from blindpour.bot.ui.text import count, lines, plain
from blindpour.inference.jobs import Draw, Labels
from blindpour.inference.result import Result, TasterResult
from blindpour.inference.scale import format_number
from blindpour.inference.steadiness import Finding, Steadiness, assess
from blindpour.languages.formats import listed
from blindpour.refusal import Refusal
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.history.leaderboard.leaderboards import ALL_TIME, Leaderboard
from blindpour.storage.history.palate import palates
from blindpour.storage.history.palate.palates import Favourite, Palate
from blindpour.storage.limits import one_line
from blindpour.storage.tasting import tasters

_STEADINESS: dict[Finding, str] = {
    "steadier": "🎯 You score the same drink **more steadily** than the others do.",
    "less_steady": "🎯 Your scores for the same drink **vary more** than the others' do.",
    "unclear": "🎯 No clear sign of being more or less steady than the others.",
    "too_few": "🎯 Too few repeat pours yet to say how steady you are.",
}


@app_commands.command(name="palate", description="Your own taste across tastings. Only you see it")
@app_commands.describe(category="Such as beer. The one you have tasted most, unless you pick one")
async def palate_command(
    interaction: Interaction, category: app_commands.Range[str, 1, 100] | None = None
) -> None:
    await _show(Context(interaction), leaderboards.code(category) if category else None)


@palate_command.autocomplete("category")
async def _suggest_categories(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    ctx = Context(interaction)
    audience = await audiences.private(ctx, wait=False)
    return category_choices(await ctx.db.read_list(palates.categories, ctx.member, audience), typed)


def _portrait(result: Result, own: TasterResult) -> str:
    """Describe how the member scores, saying only what the whole interval bears out."""
    if not result.model:
        return "The model could not run, so there is no portrait or twin this time."
    if not own.n:
        return "You have no scores to compare."
    if len(result.tasters) < 2 or not own.harshness_interval or not own.discrimination_interval:
        return "There is nobody to compare with yet."
    height = "📏 No clear sign of being tougher or more generous than the club."
    if leaning := lean(result, own):
        height = f"📏 Scores **{leaning}** the club."
    low, high = own.discrimination_interval
    if low <= 1 <= high:
        return height
    spread = "further apart" if low > 1 else "closer together"
    return lines(height, f"🔍 Sets good and poor drinks **{spread}** than the club does.")


def _steadiness(steady: Steadiness | None) -> str | None:
    if not steady:
        return None
    own, others = (format_number(round(gap, 2)) for gap in (steady.own_gap, steady.others_gap))
    return lines(
        "**Poured twice**",
        _STEADINESS[steady.finding],
        f"-# Over {count(steady.repeats, 'repeat pour')}, your two scores were {own} apart on average, and "
        f"the others' {others}, on a scale to {format_number(steady.scale.high)}. Sharing leaves this out.",
    )


def _twin(palate: Palate, board: Leaderboard, own: TasterResult) -> str | None:
    willing = {board.people[row]: name for row, name in palate.willing.items() if row in board.people}
    return twin_line("Taste twin", own, willing, name_room=80)


def _favourite(drink: Favourite) -> str:
    """The drink with what it is ranked by: their mean score for it, on each scale."""
    means = [
        f"{format_number(round(fmean(scores), 2))} of {format_number(high)}"
        for high, scores in drink.scores.items()
    ]
    given = sum(map(len, drink.scores.values()))
    return f"{plain(drink.name, 100)} · {listed(means, 3)}" + (f", over {given} scores" if given > 1 else "")


def _favourites(palate: Palate) -> str:
    drinks = [_favourite(drink) for drink in palate.drinks]
    styles = [f"{plain(style, 50)} ({count(number, 'drink')})" for style, number in palate.styles]
    return lines(
        lines("**Favourite drinks**", *drinks) if drinks else None,
        lines("**Favourite styles**", listed(styles) or "Too few to tell."),
    )


async def _card(ctx: Context, audience: Audience, category: int | None) -> tuple[Palate, list[Part]]:
    """What is shown to them, and to the channel if they share it."""
    palate = await ctx.db.read_list(palates.load, ctx.member, audience, category)
    scope = await fitting.scope_of(ctx, audience, palate.category, ALL_TIME)
    fitted, board = await fitting.widest_board(ctx, scope)
    result, name = board.result, one_line(ctx.member.name)
    number = board.people.get(palate.taster_id, -1)
    own = next((taster for taster in result.tasters if taster.id == number), TasterResult(id=number, n=0))
    job = Draw("palate", result, Labels(fitted.title, {}, {number: name}), taster=number)
    png = await try_draw(ctx.worker, job) if result.model and own.n and len(result.tasters) > 1 else None
    extent = f"{count(palate.scores, 'score')} at {count(palate.tastings, 'tasting')}"
    return palate, [
        lines(f"### {plain(name, 80)}'s palate", f"-# {plain(scope.title)} · {extent}"),
        lines(
            _portrait(result, own),
            result.model and _twin(palate, board, own),
            f"-# With so long a history, you are compared over {fitted.year} alone." if fitted.year else None,
        ),
        attach("palate", png) if png else None,
        _favourites(palate),
    ]


async def _show(ctx: Context, category: int | None) -> None:
    await ctx.defer()
    audience = await audiences.private(ctx)
    palate, card = await _card(ctx, audience, category)
    steady = assess(await ctx.db.read_list(palates.repeat_pours, ctx.member, audience, palate.category))
    consent = consent_choice(palate.consents, partial(routes.TWIN_CONSENT, palate.category))
    others = [pair for pair in palate.categories.items() if pair[0] != palate.category][:MENU_OPTIONS]
    share = rows(primary("Share in this channel", routes.SHARE_PALATE(palate.category)))
    tips = rows(button("What should I try?", routes.TIPS(palate.category)))
    await ctx.show(
        Screen(
            *card,
            _steadiness(steady),
            tips,
            consent,
            menus(routes.PICK_PALATE(), "Another category", others),
            share,
        )
    )


@routes.PALATE.handler
async def _back(ctx: Context, category: int) -> None:
    await _show(ctx, category)


@routes.PICK_PALATE.handler
async def _pick(ctx: Context) -> None:
    await _show(ctx, parse(ctx.choice))


@routes.TWIN_CONSENT.handler
async def _set_consent(ctx: Context, category: int, consent: bool) -> None:
    await ctx.db.write(tasters.set_twin_consent, ctx.member, consent)
    await _show(ctx, category)


@routes.SHARE_PALATE.handler
async def _share(ctx: Context, category: int) -> None:
    """Post the palate of whoever tapped in the channel.

    It is drawn afresh, so no button can share another's, or name a twin who withdrew.
    """
    await ctx.defer()
    own = await ctx.db.read_list(palates.load, ctx.member, await audiences.private(ctx), category)
    readers = await audiences.public(ctx)
    if category not in await ctx.db.read_list(palates.categories, ctx.member, readers):
        raise Refusal("Not everyone in this channel may see those tastings. Share it where they were held.")
    palate, card = await _card(ctx, readers, category)
    receipt = "📣 Your palate is in the channel."
    if missing := own.tastings - palate.tastings:
        receipt += f" It leaves out {count(missing, 'tasting')} that others here may not see."
    await ctx.show(Screen(receipt))
    shared = Screen(*card)
    await ctx.interaction.followup.send(view=shared.view(), files=shared.files())
