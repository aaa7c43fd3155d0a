import pytest

from blindpour.inference.scale import PRESETS, Scale, format_number
from tests.evening import board, open_pad, score, start


@pytest.fixture
async def ann(sim):
    await start(sim)
    return sim.join("Ann")


def own_scores(pad):
    return [option.partition(" · ")[2] for option in pad.options]


async def test_one_tap_saves_and_moves_on(ann):
    pad = await open_pad(ann)
    assert pad.private and "Glass 1 of 3" in pad.text and "1 is worst, 5 is best" in pad.text
    assert pad.buttons[:9] == ["1", "1.5", "2", "2.5", "3", "3.5", "4", "4.5", "5"]
    after = await ann.tap("3.5")
    assert after.id == pad.id and "Saved **3.5** for glass 1" in after.text and "Glass 2 of 3" in after.text
    assert "`#1`\u00a0**3.5**" in after.text


async def test_the_pad_reopens_on_the_first_unscored_glass(ann):
    await score(ann, [2])
    await ann.pick("Glass 3")
    assert "Glass 2 of 3" in (await ann.tap("4")).text
    assert "Glass 2 of 3" in (await open_pad(ann)).text


async def test_undo_brings_back_what_was_there(ann):
    await score(ann, [2, 3])
    pad = await ann.tap("Undo")
    assert "Glass 2 of 3" in pad.text and own_scores(pad) == ["2", "", ""]
    await ann.pick("Glass 1 · 2")
    assert own_scores(await ann.tap("5")) == ["5", "", ""]
    assert own_scores(await ann.tap("Undo")) == ["2", "", ""]


async def test_undo_never_takes_back_more_than_its_own_tap(ann):
    old_pad = await score(ann, [3])
    assert "Undo" not in (await ann.command("score", sample="1", score="3", note="nice")).buttons
    await ann.pick("Glass 1 · 3")
    assert "Undo" not in (await ann.tap("3")).buttons
    await ann.command("score", sample="1", score="4")
    assert "has changed since" in (await ann.tap("Undo", on=old_pad)).text
    assert own_scores(await open_pad(ann)) == ["4", "", ""]


async def test_a_skip_counts_as_done_and_a_cleared_glass_does_not(sim, ann):
    pad = await score(ann, [2, None, 4])
    assert "All done" in pad.text and own_scores(pad) == ["2", "skipped", "4"]
    assert "✅ Ann · 3/3" in board(sim).text
    await ann.pick("Glass 3 · 4")
    assert own_scores(await ann.tap("Clear")) == ["2", "skipped", ""]
    assert "⏳ Ann · 2/3" in board(sim).text


async def test_a_note_goes_to_the_glass_just_scored_or_the_one_at_hand(ann):
    await score(ann, [2])
    await ann.tap("Note")
    just_scored, at_hand = ann.prefilled
    pad = await ann.submit(**{just_scored: "thin", at_hand: "smells of\ntoast"})
    assert "Glass 2 of 3" in pad.text and "📝 smells of toast" in pad.text
    assert "📝 thin" in (await ann.pick("Glass 1 · 2")).text


async def test_swapping_two_scores_takes_the_notes_along(ann):
    await ann.command("score", sample="1", score="2", note="thin")
    await ann.tap("5", "More", "Swap two scores")
    await ann.pick("Glass 1 · 2")
    assert own_scores(await ann.pick("Glass 2 · 5")) == ["5", "2", ""]
    assert "📝 thin" in (await ann.pick("Glass 2 · 2")).text


@pytest.mark.parametrize("scale", [*PRESETS, "0-10/0.1", "50-100/1", "-3-3/0.25"])
async def test_any_score_takes_two_taps_at_most(sim, scale):
    points = Scale.parse(scale).points
    host = await start(sim, scale=scale)
    await open_pad(host)
    for point in (points[0], points[len(points) // 3], points[-1]):
        if len(points) > 21:
            spans = {key: key.split("–") for key in host.screen.buttons if "–" in key}
            await host.tap(
                next(key for key, (low, high) in spans.items() if float(low) <= point <= float(high))
            )
        assert f"Saved **{format_number(point)}**" in (await host.tap(format_number(point))).text


async def test_the_finest_scales_take_one_short_form(sim):
    host = await start(sim, scale="0-100/0.1")
    await open_pad(host)
    await host.tap("Type a score")
    assert "Saved **87.5** for glass 1" in (await host.submit(score="87,5")).text


async def test_typing_a_score_answers_privately_with_the_pad(ann):
    answer = await ann.command("score", sample="2", score="3½")
    assert answer.private and "Saved **3.5** for glass 2" in answer.text and "Undo" in answer.buttons


@pytest.mark.parametrize(
    ("sample", "typed", "cause"),
    [("1", "7", "1 (worst) to 5 (best)"), ("9", "3", "from 1 to 3"), ("stout", "3", "number on the glass")],
)
async def test_a_mistyped_score_changes_nothing(ann, sample, typed, cause):
    await score(ann, [2])
    answer = await ann.command("score", sample=sample, score=typed, note="lost?")
    assert answer.private and cause in answer.text
    await open_pad(ann)
    assert own_scores(ann.screen) == ["2", "", ""] and "lost" not in (await ann.pick("Glass 1 · 2")).text


async def test_suggestions_put_unscored_glasses_first_and_their_labels_work_too(ann):
    await score(ann, [2])
    assert await ann.suggestions("score", "sample") == ["Glass 2", "Glass 3", "Glass 1 · 2"]
    assert await ann.suggestions("score", "score", "3") == ["3", "3.5"]
    assert "**4** for glass 1" in (await ann.command("score", sample="Glass 1 · 2", score="4")).text


async def test_a_note_form_left_open_does_not_undo_a_newer_note(ann):
    await score(ann, [3])
    await ann.tap("Note")
    old_form = ann.form
    await ann.command("score", sample="1", score="3", note="smoky")
    ann.form = old_form
    await ann.submit(**{"0:2": "thin"})
    assert "smoky" in (await ann.pick("Glass 1 · 3")).text
    assert "thin" in (await ann.pick("Glass 2")).text
