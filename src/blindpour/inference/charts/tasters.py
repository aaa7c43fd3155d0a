"""Each taster's harshness and discrimination, against the table's."""

from collections.abc import Sequence

from blindpour.inference.charts import lettering
from blindpour.inference.charts.canvas import Canvas
from blindpour.inference.charts.portraits import (
    BOLD_MEANS,
    Portrait,
    Trait,
    draw_ends,
    draw_map,
    portraits,
    traits,
    why_none,
)
from blindpour.inference.charts.rows import draw_legend, draw_track
from blindpour.inference.charts.style import (
    BODY,
    BODY_BOLD,
    GREY,
    LEFT,
    LINE,
    RIGHT,
    SMALL_BOLD,
    TEAL,
    WINE,
)
from blindpour.inference.jobs import Draw
from blindpour.languages import _
from blindpour.languages.formats import grouped

MOST_NAMED = 24
EXTREMES = 3
COLUMNS = [(LEFT, 186), (214, RIGHT)]


def chart(job: Draw) -> Canvas:
    canvas = Canvas(_("The tasters"), job.labels.title)
    everyone = named = portraits(job.result)
    if not everyone:
        canvas.paragraph(why_none(job.result))
        return canvas

    if len(everyone) > MOST_NAMED:
        canvas.paragraph(_("A dot for each of the {number} tasters", number=grouped(len(everyone))))
        canvas.y += 8
        draw_map(canvas, *traits(job.result, [], everyone), everyone)
        canvas.paragraph(_("The {number} toughest and the {number} most generous:", number=EXTREMES))
        canvas.y += 4
        named = everyone[:EXTREMES] + everyone[-EXTREMES:]
    draw_legend(canvas, dot=_("Estimate"), band=_("Likely range"), hue=GREY)
    _draw_columns(canvas, job, named, traits(job.result, named))
    canvas.paragraph(
        _("Harshness is how many points lower than the table someone scores.") + " " + _(BOLD_MEANS)
    )
    return canvas


def _draw_columns(canvas: Canvas, job: Draw, named: Sequence[Portrait], pair: tuple[Trait, Trait]) -> None:
    for trait, hue, (start, end) in zip(pair, (WINE, TEAL), COLUMNS, strict=True):
        name = lettering.shorten(trait.name, BODY_BOLD, end - start)
        canvas.text((start + end) / 2, canvas.y + 10, name, BODY_BOLD, hue.solid, "centre")
    lowest = max(
        draw_ends(canvas, trait, canvas.y + 30, *column) for trait, column in zip(pair, COLUMNS, strict=True)
    )
    canvas.y = lowest + LINE

    for portrait in named:
        both = list(zip(pair, (portrait.harshness, portrait.discrimination), COLUMNS, strict=True))
        words = [(word, marks.hue) for trait, marks, _column in both if (word := trait.word(marks))]
        room = RIGHT - LEFT - sum(lettering.width(word, SMALL_BOLD) + 8 for word, _hue in words)
        name = lettering.shorten(job.labels.tasters[portrait.taster], BODY, room)
        canvas.text(LEFT, canvas.y + LINE / 2, name, BODY)
        x = LEFT + lettering.width(name, BODY) + 8
        for word, hue in words:
            canvas.text(x, canvas.y + LINE / 2, word, SMALL_BOLD, hue.solid)
            x += lettering.width(word, SMALL_BOLD) + 8
        for trait, marks, column in both:
            draw_track(canvas, marks, trait.axis, canvas.y + LINE + 9, *column)
        canvas.y += LINE + 25

    for trait, column in zip(pair, COLUMNS, strict=True):
        trait.axis.draw_labels(canvas, canvas.y + 4, *column)
    canvas.y += 28
