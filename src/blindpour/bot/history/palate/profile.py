"""`/palate`: one member's taste across tastings. Only they can ask for it, or share it."""

from functools import partial
from statistics import fmean
from typing import NamedTuple

from discord import app_commands

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.history.leaderboard.ranking import category_choices
from blindpour.bot.ui.charts import attach, try_draw
from blindpour.bot.ui.context import Context, Interaction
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
from blindpour.bot.ui.text import lines, plain
from blindpour.bot.ui.twins import consent_choice, twin_line
from blindpour.inference.jobs import Draw, Labels
from blindpour.inference.result import Result, TasterResult
from blindpour.inference.steadiness import Finding, Steadiness, assess
from blindpour.languages import N_, _, ngettext
from blindpour.languages.formats import listed, number
from blindpour.refusal import Refusal
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.history.leaderboard.leaderboards import ALL_TIME, Leaderboard, Scope
from blindpour.storage.history.palate import palates
from blindpour.storage.history.palate.palates import Favourite, Palate
from blindpour.storage.limits import one_line
from blindpour.storage.tasting import tasters

_STEADINESS: dict[Finding, str] = {
    "steadier": N_("You score the same drink **more steadily** than the others do."),
    "less_steady": N_("Your scores for the same drink **vary more** than the others' do."),
    "unclear": N_("No clear sign of being more or less steady than the others."),
    "too_few": N_("Too few repeat pours yet to say how steady you are."),
}


@app_commands.command(name="palate", description=N_("Your own taste across tastings. Only you see it"))
@app_commands.describe(category=N_("Such as beer. The one you have tasted most, unless you pick one"))
async def palate_command(
    interaction: Interaction, category: app_commands.Range[str, 1, 100] | None = None
) -> None:
    await _show(Context(interaction), leaderboards.typed_code(category))


@palate_command.autocomplete("category")
async def _suggest_categories(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    ctx = Context(interaction)
    audience = await audiences.private(ctx, wait=False)
    return category_choices(await ctx.db.read_list(palates.categories, ctx.member, audience), typed)


def _portrait(result: Result, own: TasterResult) -> str:
    """Describe how the member scores, saying only what the whole interval bears out."""
    if not result.model:
        return _("The model could not run, so there is no portrait or twin this time.")
    if not own.n:
        return _("You have no scores to compare.")
    if len(result.tasters) < 2 or not own.harshness_interval or not own.discrimination_interval:
        return _("There is nobody to compare with yet.")
    low, high = own.harshness_interval
    points = result.scale.format_average(abs(own.harshness or 0))
    height, spread = _("No clear sign of being tougher or more generous than the club."), None
    if low > 0:
        height = _("Scores **{points} below** the club.", points=points)
    elif high < 0:
        height = _("Scores **{points} above** the club.", points=points)
    low, high = own.discrimination_interval
    if low > 1:
        spread = _("Sets good and poor drinks **further apart** than the club does.")
    elif high < 1:
        spread = _("Sets good and poor drinks **closer together** than the club does.")
    return lines(f"📏 {height}", spread and f"🔍 {spread}")


def _steadiness(steady: Steadiness | None) -> str | None:
    if not steady:
        return None
    own, others = (number(round(gap, 2)) for gap in (steady.own_gap, steady.others_gap))
    gaps = ngettext(
        "Over {count} repeat pour, your two scores were {own} apart on average, and the others' {others}, "
        "on a scale to {top}. Sharing leaves this out.",
        "Over {count} repeat pours, your two scores were {own} apart on average, and the others' {others}, "
        "on a scale to {top}. Sharing leaves this out.",
        steady.repeats,
        own=own,
        others=others,
        top=number(steady.scale.high),
    )
    return lines(_("**Poured twice**"), "🎯 " + _(_STEADINESS[steady.finding]), f"-# {gaps}")


def _twin(palate: Palate, board: Leaderboard, own: TasterResult) -> str | None:
    willing = {board.people[row]: name for row, name in palate.willing.items() if row in board.people}
    return twin_line(_("Taste twin"), own, willing, name_room=80)


def _favourite(drink: Favourite) -> str:
    """The drink with what it is ranked by: their mean score for it, on each scale."""
    means = [
        _("{score} of {top}", score=number(round(fmean(scores), 2)), top=number(high))
        for high, scores in drink.scores.items()
    ]
    figures, given = listed(means, 3), sum(map(len, drink.scores.values()))
    if given > 1:
        figures = ngettext(
            "{means}, over {count} score", "{means}, over {count} scores", given, means=figures
        )
    return f"{plain(drink.name, 100)} · {figures}"


def _favourites(palate: Palate) -> str:
    drinks = [_favourite(drink) for drink in palate.drinks]
    styles = []
    for style, tasted in palate.styles:
        extent = ngettext("{count} drink", "{count} drinks", tasted)
        styles.append(f"{plain(style, 50)} ({extent})")
    return lines(
        lines(_("**Favourite drinks**"), *drinks) if drinks else None,
        lines(_("**Favourite styles**"), listed(styles) or _("Too few to tell.")),
    )


class _Evidence(NamedTuple):
    palate: Palate
    scope: Scope
    fitted: Scope  # only one year of it, if the club has outgrown one fit
    board: Leaderboard


async def _evidence(ctx: Context, audience: Audience, category: int | None) -> _Evidence:
    palate = await ctx.db.read_list(palates.load, ctx.member, audience, category)
    scope = await fitting.scope_of(ctx, audience, palate.category, ALL_TIME)
    return _Evidence(palate, scope, *await fitting.widest_board(ctx, scope))


async def _card(ctx: Context, evidence: _Evidence) -> list[Part]:
    """What is shown to them, and to the channel if they share it."""
    palate, scope, fitted, board = evidence
    result, name = board.result, one_line(ctx.member.name)
    own_id = board.people.get(palate.taster_id, -1)
    own = next((taster for taster in result.tasters if taster.id == own_id), TasterResult(id=own_id, n=0))
    job = Draw("palate", result, Labels(fitted.title, {}, {own_id: name}), taster=own_id)
    png = await try_draw(ctx.worker, job) if result.model and own.n and len(result.tasters) > 1 else None
    facts = [
        plain(scope.title),
        ngettext("{count} score", "{count} scores", palate.scores),
        ngettext("{count} tasting", "{count} tastings", palate.tastings),
    ]
    one_year = _("With so long a history, you are compared over {year} alone.", year=fitted.year)
    return [
        lines("### " + _("{name}'s palate", name=plain(name, 80)), "-# " + " · ".join(facts)),
        lines(
            _portrait(result, own),
            result.model and _twin(palate, board, own),
            f"-# {one_year}" if fitted.year else None,
        ),
        attach("palate", png) if png else None,
        _favourites(palate),
    ]


async def _show(ctx: Context, category: int | None) -> None:
    await ctx.defer()
    audience = await audiences.private(ctx)
    evidence = await _evidence(ctx, audience, category)
    palate, card = evidence.palate, await _card(ctx, evidence)
    steady = assess(await ctx.db.read_list(palates.repeat_pours, ctx.member, audience, palate.category))
    consent = consent_choice(palate.consents, partial(routes.TWIN_CONSENT, palate.category))
    names = {code: leaderboards.label(name) for code, name in palate.categories.items()}
    others = [pair for pair in names.items() if pair[0] != palate.category][:MENU_OPTIONS]
    await ctx.show(
        Screen(
            *card,
            _steadiness(steady),
            rows(button(_("What should I try?"), routes.TIPS(palate.category))),
            consent,
            menus(routes.PICK_PALATE(), _("Another category"), others),
            rows(primary(_("Share in this channel"), routes.SHARE_PALATE(palate.category))),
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
        raise Refusal(
            _("Not everyone in this channel may see those tastings. Share it where they were held.")
        )
    evidence = await _evidence(ctx, readers, category)
    async with ctx.client.in_channel_language(ctx.server_id):
        shared = Screen(*await _card(ctx, evidence))
    receipt = "📣 " + _("Your palate is in the channel.")
    if missing := own.tastings - evidence.palate.tastings:
        receipt += " " + ngettext(
            "It leaves out {count} tasting that others here may not see.",
            "It leaves out {count} tastings that others here may not see.",
            missing,
        )
    await ctx.show(Screen(receipt))
    await ctx.interaction.followup.send(view=shared.view(), files=shared.files())
