import sys

import pytest

from blindpour.bot.worker import Worker
from tests.evening import (
    NAMES,
    board,
    figures,
    manage,
    name_samples,
    open_pad,
    play,
    results,
    reveal,
    score,
    seat,
    start,
)


async def test_the_result_ends_with_the_ranking_and_has_the_rest_above_or_a_tap_away(sim):
    host = await start(sim)
    await name_samples(host)
    phones = await seat(sim)
    notes = [("Ann", 3, 5, "velvet"), ("Ann", 1, 2, "wet dog"), ("Dev", 1, 1, "drain"), ("Ben", 3, 4.5, "ok")]
    for name, glass, given, note in notes:
        await phones[name].command("score", sample=str(glass), score=str(given), note=note)
    result = await reveal(host)
    *above, title, headline, first, second, third, legend = result.text.splitlines()
    assert (title, headline) == ("## Friday beers", "**Midnight Stout** is the clear winner.")
    assert first.startswith("🥇 Glass 3 · **Midnight Stout** · 4.") and first.count("·") == 2
    assert second.startswith("🥈 Glass 2") and third.startswith("🥉 Glass 1") and "4 tasters" in legend
    assert above[:2] == ["> “velvet” – Ann, on Midnight Stout", "> “drain” – Dev, on Zwickel Pils"]

    more = await figures(phones["Cleo"], result)
    assert all(fact in more for fact in ("likely", "% best", "mean 4.63", "Dirichlet 4.11", "4 scores"))
    assert all(f"-# **{term}**: " in more for term in ("Adjusted", "Likely", "Best", "Mean", "Dirichlet"))
    every_note = await phones["Cleo"].tap("Notes", on=result)
    assert every_note.private and all(note in every_note.text for *_, note in notes)
    phones["Cleo"].screen = result
    page = await phones["Cleo"].pick("Zwickel Pils")
    assert page.private and page.text.startswith("### Zwickel Pils") and "wet dog" in page.text
    card = (await phones["Ann"].tap("My card", on=result)).text
    assert "You gave 3.33 on average, where the others gave 3.00" in card and "Glass 3 · **Midnight" in card

    assert list(result.files) == ["tasters.png", "scores.png", "ranking.png"]
    assert all(png.startswith(b"\x89PNG") for png in result.files.values())
    assert "Revealed" in board(sim).text and "Score" not in board(sim).buttons


async def test_a_tie_is_a_tie(sim):
    await play(sim, {"Ann": [4, 4, 2], "Ben": [5, 5, 1]})
    text = results(sim)[0].text
    assert "It's a tie" in text and text.count("🥇") == 2 and "🥈" not in text and "🥉" in text


async def test_without_scores_the_tasting_stays_open(sim):
    host = await start(sim)
    assert "no scores to rank yet, so the tasting stays open" in (await host.command("reveal")).text
    await score(host, [None])
    assert "stays open" in (await host.command("reveal")).text
    assert "Saved" in (await score(host, [3])).text


async def test_the_host_is_asked_first_when_scores_or_names_are_missing(sim):
    host = await start(sim)
    await seat(sim, {"Ann": [1, 2, 3], "Ben": [2]})
    question = await host.command("reveal")
    assert question.private and "Reveal anyway" in question.buttons and results(sim) == []
    assert "Ben (1/3)" in question.text and "glasses 1–3" in question.text


async def test_a_late_score_is_refused_and_a_second_reveal_posts_nothing(sim):
    host = await start(sim)
    await seat(sim)
    late, manager = sim.join("Late"), sim.join("Manager", manager=True)
    await open_pad(late)
    await manager.command("reveal")
    await reveal(host)
    assert "has been revealed" in (await late.tap("5")).text
    assert "has been revealed" in (await manager.tap("Reveal anyway")).text
    assert len(results(sim)) == 1


async def test_a_deleted_result_is_posted_again_as_it_was(sim):
    host, _ = await play(sim)
    (first,) = results(sim)
    charts = first.files
    sim.env.backend.delete_message(sim.channel.id, first.id)
    await host.command("reveal")
    await host.tap("Post again")
    (again,) = results(sim)
    assert (again.text, again.files) == (first.text, charts)


async def test_a_failed_worker_gives_the_dirichlet_ranking_and_the_host_can_retry(sim, tmp_path, monkeypatch):
    working, sim.bot.worker = sim.bot.worker, Worker(tmp_path)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-such-python"))
    host, _ = await play(sim)
    (fallback,) = results(sim)
    assert "could not run" in fallback.text and "🥇 Glass 3 · **Midnight Stout** · 4.11" in fallback.text
    assert "failed again" in (await host.tap("Try the model again", on=fallback)).text

    monkeypatch.undo()
    await sim.bot.worker.close()
    sim.bot.worker = working
    await host.tap("Try the model again", on=fallback)
    (retried,) = results(sim)
    assert "The model ran this time" in retried.text and len(retried.files) == 3


@pytest.mark.parametrize("named", ["before", "after"])
async def test_a_drink_poured_twice_is_ranked_once(sim, named):
    host = await start(sim)
    phones = await seat(sim)
    if named == "after":
        await reveal(host)
    await name_samples(host, ["Kölsch", "kolsch ", NAMES[2]])
    result = await reveal(host)
    assert ("Revision 2" in result.text) == (named == "after")
    assert "🥈 Glasses 1 and 2" in result.text and "8 scores" in await figures(host, result)
    card = await phones["Ben"].tap("My card", on=result)
    assert "1.5 apart" in card.text and "**Kölsch** · 1.5 and 3" in card.text


async def test_ranking_by_the_plain_mean(sim):
    host = await start(sim, samples=2)
    await manage(host, "Options", "Plain mean")
    assert "plain mean" in board(sim).text
    options = host.screen
    await seat(sim, {"Harsh": [1, 2], "Harsher": [1, 1.5], "Kind": [5, None]})
    assert "stay as they are" in (await host.tap("Use the model", on=options)).text
    text = (await reveal(host)).text
    assert "🥇 **Glass 1** · 2.33" in text and "Ranked by plain mean" in text


async def test_a_split_table_is_told_over_which_samples(sim):
    sweet, sour = [5, 4.5, 3, 3, 1.5, 1], [1, 1.5, 3, 3, 4.5, 5]
    scores = {f"Sweet {n}": sweet for n in range(3)} | {f"Sour {n}": sour for n in range(3)}
    await play(sim, scores, ["Mead", "Cider", "Pils", "Helles", "Gose", "Gueuze"])
    (note,) = (line for line in results(sim)[0].text.splitlines() if "camps" in line)
    assert "Mead" in note and "Gueuze" in note and "Pils" not in note


async def test_a_wide_lead_on_few_scores_is_not_called_close(sim):
    await play(sim, {"Ann": [1, None, 4]})
    assert "**Midnight Stout** leads, but there are too few scores to be sure." in results(sim)[0].text
    assert list(results(sim)[0].files) == ["ranking.png"], "one taster leaves nothing to compare"


@pytest.mark.parametrize(("given", "has_range"), [([4], False), ([4, 3, 5], True)])
async def test_a_lone_glass_gets_a_likely_range_only_from_several_scores(sim, given, has_range):
    host = await start(sim, 1)
    for name, points in zip(["Ann", "Ben", "Cleo"], given, strict=False):
        await score(sim.join(name), [points])
    assert ("would likely settle at" in (await reveal(host)).text) == has_range
