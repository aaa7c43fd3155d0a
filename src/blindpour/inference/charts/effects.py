"""What a style, an origin or a higher price adds to a score."""

from blindpour.inference.charts.axis import axis_around, signed
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.rows import ChartRow, Marks, draw_legend, draw_remainder, draw_rows
from blindpour.inference.charts.style import BODY_BOLD, GREY, LEFT, TEAL, WINE
from blindpour.inference.jobs import Draw
from blindpour.inference.result import Effect
from blindpour.inference.scale import Scale
from blindpour.languages import N_, _, ngettext

SECTIONS = {"style": N_("Styles"), "origin": N_("Origins"), "price": N_("Price")}
MOST_LEVELS = 8


def chart(job: Draw) -> Canvas:
    canvas = Canvas(_("What do we like?"), job.labels.title)
    effects, scale = job.result.effects, job.result.scale
    if not effects:
        canvas.paragraph(_("Too few drinks have a style, an origin or a price to tell."))
        return canvas

    draw_legend(canvas, dot=_("Points added"), band=_("Likely range"), hue=GREY)
    sections = {trait: [effect for effect in effects if effect.trait == trait] for trait in SECTIONS}
    rows = {trait: [_row(effect, scale) for effect in _most_telling(sections[trait])] for trait in SECTIONS}
    values = (value for section in rows.values() for row in section for value in row.marks)
    axis = axis_around(0, values, least=(scale.high - scale.low) / 16)
    for trait, heading in SECTIONS.items():
        if rows[trait]:
            canvas.text(LEFT, canvas.y + 10, _(heading), BODY_BOLD)
            canvas.y += 26
            draw_rows(canvas, rows[trait], axis)
            draw_remainder(canvas, len(sections[trait]) - MOST_LEVELS)
            canvas.y += 12
    canvas.paragraph(_("Grey ones may be down to chance."))
    return canvas


def _most_telling(effects: list[Effect]) -> list[Effect]:
    """Pick the clear findings, and then the levels with the most drinks, and sort them best first."""
    kept = sorted(effects, key=lambda effect: (effect.finding not in ("better", "worse"), -effect.items))
    return sorted(kept[:MOST_LEVELS], key=lambda effect: (effect.finding == "too_few", -effect.points))


def _row(effect: Effect, scale: Scale) -> ChartRow:
    name = effect.level or _("Twice the price")
    if effect.finding == "too_few":
        return ChartRow(name, Marks(), aside=_("too few to tell"))
    hue = {"better": TEAL, "worse": WINE, "unclear": GREY}[effect.finding]
    figure = signed(effect.points, scale)
    drinks = ngettext("{count} drink", "{count} drinks", effect.items)
    return ChartRow(name, Marks([effect.points], effect.interval, hue=hue), figure, drinks)
