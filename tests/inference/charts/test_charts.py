"""The charts, read as a user would: the words on them, where the marks fall, and the pixels."""

import re
from io import BytesIO
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from babel.messages import Catalog, extract, pofile
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image, ImageColor

from benchmarks.simulate import STARS, panel_of, tasting
from blindpour.inference import charts
from blindpour.inference.charts import lettering, poster, style
from blindpour.inference.charts.axis import score_axis
from blindpour.inference.dataset import Rating
from blindpour.inference.dirichlet import fallback_result
from blindpour.inference.jobs import Draw, Fit, Highlight, Labels, Poster
from blindpour.inference.result import Effect, Gain, PartResult
from blindpour.inference.scale import PRESETS, Scale
from blindpour.languages import Language, speaking

# matplotlib warns whenever it draws a box in place of a letter.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

LONG = "Château Léoville-Las Cases Grand Vin de Léoville Saint-Julien Deuxième Grand Cru Classé Magnum"
SCRIPTS = [
    "$5 or $\\frac{1}$",
    "**a** _b_",
    "🍺 👨‍👩‍👧 🇸🇪",
    "بيرة الشرق",
    "יין אדום",
    "獺祭 막걸리",
    "Жигули",
    "Μύθος",
    "ช้าง",
]
THREE = panel_of([[5, 3, 1], [4.5, 3.5, 2], [4, 2.5, 1.5]])
EFFECTS = [
    Effect(trait="style", level="Saison", items=14, points=0.3, interval=(0.2, 0.4), finding="better"),
    Effect(trait="style", level="Gose", items=2, points=0.77, interval=(-0.5, 2), finding="too_few"),
    Effect(trait="origin", level=LONG, items=40, points=-0.25, interval=(-0.4, -0.1), finding="worse"),
    Effect(trait="price", level=None, items=90, points=0.02, interval=(-0.1, 0.1), finding="unclear"),
]


def made_up(tasters, items):
    return tasting(np.random.default_rng(1), tasters, items, missing=0.1)[0]


def with_model_figures(result):
    """Known figures in the model's place: taster 0 is the most generous, and the last the toughest."""
    low, high = result.scale.low, result.scale.high
    items = [
        replace(item, adjusted=score, interval=(max(score - 0.3, low), min(score + 0.3, high)))
        if (score := item.dirichlet) is not None
        else item
        for item in result.items
    ]
    tasters = [
        replace(
            taster,
            harshness=harshness,
            harshness_interval=(harshness - 0.2, harshness + 0.2),
            discrimination=1.0,
            discrimination_interval=(0.7, 1.4),
        )
        for taster, harshness in zip(result.tasters, np.linspace(-0.5, 0.5, len(result.tasters)), strict=True)
    ]
    basis = "mean" if result.basis == "mean" else "adjusted"
    return replace(result, model="robust", basis=basis, items=items, tasters=tasters, effects=EFFECTS)


def job(chart, dataset=THREE, *, model=True, basis="adjusted", name=None):
    result = fallback_result(Fit(dataset, basis=basis))
    if chart == "parts":
        gains = [Gain(item.id, (item.id % 7 - 3) * 1.1, item.id % 2 == 0) for item in result.items]
        names = [f"{number} {LONG[:22]}" for number in range(10 if len(gains) % 2 else 5)]
        result = replace(result, parts=[PartResult(name, gains, None) for name in names])
    items = {item: name(item) if name else f"Beer {item}" for item in dataset.items}
    tasters = {one.id: name(one.id) if name else f"Friend {one.id}" for one in result.tasters}
    labels = Labels(name(0) if name else "Lagers", items, tasters)
    return Draw(chart, with_model_figures(result) if model else result, labels, dataset, taster=0)


def words(drawing):
    return [text.text for text in charts.CHARTS[drawing.chart](drawing).texts]


def assert_readable(drawing):
    """No text is small, cut off by the edge or written over other text."""
    canvas = poster.chart(drawing) if isinstance(drawing, Poster) else charts.CHARTS[drawing.chart](drawing)
    image = Image.open(BytesIO(canvas.png()))
    assert not image.has_transparency_data
    boxes = []
    for text in canvas.texts:
        assert text.type.size * style.PIXELS_PER_UNIT >= 0.04 * image.width
        ink = lettering.stencil(text.text, text.type, text.angle)
        (x, y), (width, height) = text.corner(ink), ink.mask.size
        assert 0 < x < x + width < image.width and 0 < y < y + height < image.height, text
        if not text.angle:
            boxes.append((x + 1, y + 2, x + width - 1, y + height - 2, text.text))
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (a, b)


TABLES = {
    "an evening": made_up(8, 10),
    "a full table": made_up(20, 16),
    "many tasters": made_up(30, 6),
    "the largest": made_up(500, 50),
    "one score": panel_of([[3]]),
    "one taster": panel_of([[1, 4, 5]]),
    "all the same": panel_of([[3, 3]] * 3),
    "all the maximum": panel_of([[100, 100]] * 3, Scale(0, 100, 1)),
    "an unscored sample": panel_of([[1, None, 5], [2, None, None]]),
    "a wide scale": panel_of([[-100000, 250000], [0, 900000]], Scale(-100000, 900000, 1000)),
}


@pytest.mark.parametrize("chart", charts.CHARTS)
@pytest.mark.parametrize("table", TABLES)
def test_every_chart_is_readable_with_long_names(chart, table):
    assert_readable(job(chart, TABLES[table], name=lambda number: f"{LONG} {number}"))


@pytest.mark.parametrize("chart", charts.CHARTS)
def test_every_chart_is_drawn_without_the_model(chart):
    assert_readable(job(chart, TABLES["an unscored sample"], model=False))


@pytest.fixture(scope="module")
def wordy(tmp_path_factory):
    """A language with German figures, in which every word on a chart is half as long again."""

    def longer(message):
        return " ".join(word if "{" in word else word + "ä" * (len(word) // 2) for word in message.split())

    catalogue = Catalog("de")
    for _file, _line, text, _comments, context in extract.extract_from_dir(Path(charts.__file__).parent):
        translation = longer(text) if isinstance(text, str) else tuple(map(longer, text))
        catalogue.add(text, translation, context=context)
    path = tmp_path_factory.mktemp("wordy") / "de.po"
    with path.open("wb") as file:
        pofile.write_po(file, catalogue)
    return Language("de", str(path))


@pytest.mark.parametrize("chart", charts.CHARTS)
@pytest.mark.parametrize("table", ["an evening", "many tasters", "an unscored sample"])
def test_every_chart_is_readable_in_a_longer_language_with_a_decimal_comma(chart, table, wordy):
    drawing = job(chart, TABLES[table], basis="mean")
    with speaking(wordy):
        assert_readable(drawing)
        shown = " ".join(words(drawing))
    assert "ä" in shown and "ä…" not in shown and not re.search(r"\d\.\d", shown)


def test_long_words_under_a_posters_numbers_stay_apart():
    numbers = [
        ("12", "Verkostungen"),
        ("150", "participantes"),
        ("20", "dégustateurs"),
        ("900", "Bewertungen"),
    ]
    card = Highlight("Die umstrittensten Getränke des Jahres", "Orval", "")
    assert_readable(Poster(2024, "Club", "Dein Jahr in Blindverkostungen, bisher", [card], numbers))


def test_the_ranking_gives_places_ties_and_figures():
    drawing = job("ranking", panel_of([[2, 5, 5, None], [1, 4, 4, None]]))
    shown = " | ".join(words(drawing))
    assert "=1 | 4.00 | Beer 1 | =1 | 4.00 | Beer 2 | 3 | 2.50 | Beer 0 | no scores | Beer 3" in shown


def test_the_winners_dot_stands_at_its_score():
    drawing = job("ranking")
    ticks = {text.text: text.x * style.PIXELS_PER_UNIT for text in charts.CHARTS["ranking"](drawing).texts}
    pixels = np.asarray(Image.open(BytesIO(charts.draw(drawing))).convert("RGB"), dtype=int)
    _, across = np.nonzero(abs(pixels - ImageColor.getrgb(style.GOLD.solid)).max(axis=2) < 16)
    score = 3 + (across.mean() - ticks["3"]) / (ticks["4"] - ticks["3"])
    assert score == pytest.approx(drawing.result.items[0].adjusted, abs=0.02)


def test_the_ranking_says_which_figure_decides():
    by_mean, fallback = words(job("ranking", basis="mean")), words(job("ranking", model=False))
    assert by_mean[2] == "Plain mean" and "4.50" in by_mean
    assert fallback[2] == "Dirichlet average" and not any("range" in text for text in fallback)


def test_long_lists_say_what_they_leave_out():
    panel = made_up(3, 700)
    assert "… and 640 more" in words(job("ranking", panel))
    leaders = words(job("leaderboard", panel))
    assert (
        "Top 15 of 700" in leaders
        and sum(text in ("1 score", "2 scores", "3 scores") for text in leaders) == 15
    )


@pytest.mark.parametrize(("tasters", "items"), [(4, 3), (12, 30), (25, 8)])
def test_the_grid_holds_every_score_and_repeat(tasters, items):
    panel = made_up(tasters, items)
    panel = replace(panel, ratings=[*panel.ratings, replace(panel.ratings[0], score=1.5)])
    numbers = [float(text) for text in words(job("scores", panel)) if text[0].isdigit()]
    assert sorted(numbers) == sorted(rating.score for rating in panel.ratings)


def test_a_crowds_scores_become_a_distribution():
    shown = words(job("scores", TABLES["the largest"]))
    assert "How often each score was given" in shown and not any("Friend" in text for text in shown)


def test_tasters_get_a_word_only_when_their_range_supports_it():
    assert "Friend 2 | tough | Friend 1 | Friend 0 | generous" in " | ".join(words(job("tasters")))


@pytest.mark.parametrize("chart", ["card", "palate"])
def test_personal_charts_name_nobody_else(chart):
    assert [text for text in words(job(chart)) if "Friend" in text] == ["Friend 0"]


@pytest.mark.parametrize("highlights", [0, 4])
def test_a_year_in_review_is_readable_with_long_names_and_large_numbers(highlights):
    numbers = [("3,000", "tastings"), ("15,000", "drinks"), ("2,000", "tasters"), ("150,000", "scores")]
    cards = [Highlight("Drinks of the year", LONG * 2, LONG * 3)] * highlights
    assert_readable(Poster(2024, LONG, LONG, cards, numbers))


def test_a_card_shows_repeats_and_gaps():
    panel = panel_of([[5, None], [4, 2]])
    shown = words(job("card", replace(panel, ratings=[*panel.ratings, Rating(0, 0, 3.5)])))
    assert {"5 & 3.5", "not scored"} <= set(shown)


def test_effects_give_no_figure_for_too_few_drinks():
    shown = words(job("effects"))
    assert {"+0.30", "−0.25", "too few to tell", "Twice the price"} <= set(shown) and "+0.77" not in shown


@pytest.mark.parametrize("name", SCRIPTS)
def test_names_stay_text_in_any_script(name):
    drawing = job("ranking", name=lambda _: name)
    assert words(drawing).count(name) == 4
    assert_readable(drawing)


def test_what_no_font_has_is_made_plain():
    assert lettering.clean("𝓑𝓮𝓮𝓻 \u202e𓀀\x00\n2") == "Beer ? 2"


@pytest.mark.parametrize(("tasters", "items"), [(4, 3), (12, 12)])
def test_names_that_start_alike_stay_apart_in_the_grid(tasters, items):
    names = ["Former member", *(f"Former member ({number})" for number in range(2, tasters - 1))]
    names += ["Christopher Alexander Richardson", "Christopher Alexander Winterbottom"]
    drawing = job("scores", made_up(tasters, items))
    drawing = replace(drawing, labels=replace(drawing.labels, tasters=dict(enumerate(names))))
    shown = {word for word in words(drawing) if word.startswith(("Fo", "Ch"))}
    assert len(shown) == tasters and any(word.endswith("(2)") for word in shown)
    assert_readable(drawing)


def test_a_long_word_goes_whole_to_the_next_line():
    assert lettering.wrap("Ein Blindverkostungsjahr", style.SMALL, 165) == ["Ein", "Blindverkostungsjahr"]


def test_a_shortened_name_keeps_its_vintage():
    assert lettering.shorten(f"{LONG} 2015", style.SMALL, 150).endswith("… 2015")


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=100) | st.text("aW 1\u0301\u200d\u200c\ufe0f\u20e3🍺🏽🇸بי獺्कั﷽", max_size=100))
@example("﷽" * 100)
@example("a\u200d🐋 \u0904\u109c")
def test_any_name_fits_its_place_with_no_empty_boxes(name):
    for line in filter(None, lettering.wrap(name, style.BODY, 200)):
        assert lettering.stencil(line, style.BODY, 0).mask.width <= 210 * style.PIXELS_PER_UNIT


@settings(derandomize=True, database=None)
@given(st.sampled_from([STARS, *map(Scale.parse, [*PRESETS, "0-1/0.01", "-3-3", "1-2"])]), st.data())
def test_an_axis_holds_its_values_and_never_leaves_the_scale(scale, data):
    values = data.draw(st.lists(st.floats(scale.low, scale.high), min_size=1))
    axis = score_axis(values, scale)
    assert scale.low <= axis.low <= min(values) + 1e-6 and max(values) - 1e-6 <= axis.high <= scale.high
    assert len(axis.ticks) >= 2 and all(axis.low <= tick <= axis.high for tick in axis.ticks)


def test_names_that_start_alike_stay_apart_in_the_reveals_chart():
    drawing = job("ranking", made_up(4, 6))
    names = {
        item: f"{LONG} Wintersonnenwende{letter}"
        for item, letter in zip(drawing.labels.items, "abcdef", strict=True)
    }
    drawing = replace(drawing, labels=replace(drawing.labels, items=names), leading=10)
    assert len({word for word in words(drawing) if "…" in word}) == 6
