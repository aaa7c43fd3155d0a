"""One taster's harshness and discrimination against the club's, with nobody else named."""

from blindpour.inference.charts.axis import signed
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.portraits import BOLD_MEANS, portraits, traits, why_none
from blindpour.inference.charts.rows import ChartRow, draw_rows
from blindpour.inference.jobs import Draw
from blindpour.languages import _, local_number


def chart(job: Draw) -> Canvas:
    assert job.taster is not None
    canvas = Canvas(job.labels.tasters.get(job.taster, _("Your palate")), job.labels.title)
    everyone = portraits(job.result)
    own = next((portrait for portrait in everyone if portrait.taster == job.taster), None)
    if not own:
        canvas.paragraph(why_none(job.result))
        return canvas

    harshness, discrimination = traits(job.result, [own], everyone)
    rows = [
        (harshness, own.harshness, signed(own.harshness.dots[0], job.result.scale)),
        (discrimination, own.discrimination, local_number(f"×{own.discrimination.dots[0]:.1f}")),
    ]
    for trait, marks, figure in rows:
        # TRANSLATORS: of a taster who is neither tough nor generous, or neither bold nor subtle
        word = trait.word(marks) or _("no clear lean")
        draw_rows(canvas, [ChartRow(trait.name, marks, figure, word)], trait.axis)
        canvas.y += 14
    canvas.paragraph(
        _("A bar is the likely range. Harshness is in points below the club.") + " " + _(BOLD_MEANS)
    )
    return canvas
