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
    winners,
)


async def test_a_glass_added_mid_tasting_gets_a_number_never_used_before(sim):
    host = await start(sim)
    phones = await seat(sim)
    await manage(host, "Glasses", "Void a glass")
    await host.pick("Void glass 3")
    await host.tap("Add a glass")
    assert "Glasses 1, 2 and 4** (glass 3 voided)" in board(sim).text
    assert "## Glass 4" in (await open_pad(phones["Ann"])).text


async def test_a_voided_glass_takes_no_scores_and_comes_back_with_its_old_ones(sim):
    host = await start(sim)
    await name_samples(host)
    phones, late = await seat(sim), sim.join("Late")
    await open_pad(late)
    await late.pick("Glass 3")
    await manage(host, "Glasses", "Void a glass")
    await host.pick("Void glass 3")
    moved_on = await late.tap("3")
    assert "voided glass 3" in moved_on.text and "Glass 1 of 2" in moved_on.text
    assert "voided glass 3" in (await phones["Ann"].command("score", sample="3", score="1")).text
    first = await reveal(host)
    assert "Midnight Stout" not in first.text and "Voided: glass 3" in first.text

    await manage(host, "Glasses", "Void or restore")
    await host.pick("Restore glass 3")
    (new,) = results(sim)
    assert sim.see(sim.channel.id, first.id).text.endswith("no longer stands. Glass 3 was restored.")
    assert "Revision 2" in new.text and winners(new) == ["Midnight Stout"]
    assert "mean 4.63" in await figures(host, new)


async def test_a_repair_may_not_leave_nothing_to_rank(sim):
    host, _ = await play(sim, {"Ann": [3, None, None]})
    await manage(host, "Glasses", "Void a glass")
    assert "no scores to rank" in (await host.pick("Void glass 1")).text
    assert len(results(sim)) == 1 and "voided" not in board(sim).text


async def test_names_given_afterwards_redraw_the_result_and_a_swap_revises_it(sim):
    host = await start(sim)
    await seat(sim)
    unnamed = await reveal(host)
    charts = unnamed.files
    assert "**Glass 3** is the clear winner" in unnamed.text

    await name_samples(host)
    (named,) = results(sim)
    assert named.id == unnamed.id and "**Midnight Stout** is the clear winner" in named.text
    assert named.files["ranking.png"] != charts["ranking.png"] and len(named.files) == 3

    await manage(host, "Post again")
    await manage(host, "Glasses", "Swap names")
    await host.pick("Glass 1")
    await host.pick("Glass 3")
    (swapped,) = results(sim)
    (news,) = [line for line in swapped.text.splitlines() if "Revision" in line]
    assert "**Revision 2:** Glasses 1 and 3 have swapped names." in news
    expected = named.text.replace(NAMES[0], "?").replace(NAMES[2], NAMES[0]).replace("?", NAMES[2])
    assert swapped.text.replace(f"{news}\n", "") == expected
    assert ["no longer stands" in message.text for message in sim.messages()[1:]] == [True, True, False]


async def test_a_refused_list_of_names_changes_nothing_and_is_handed_back(sim):
    host = await start(sim)
    refusal = await name_samples(host, [*NAMES, "One too many"])
    assert refusal.private and "4 lines" in refusal.text and "One too many" in refusal.text
    assert "No name yet for glasses 1–3" in (await manage(host)).text


async def test_leaving_out_a_taster_is_a_revision_and_can_be_undone(sim):
    host, _ = await play(sim)
    (first,) = results(sim)
    await manage(host, "People", "Leave out")
    await host.pick("Leave out Dev")
    (without,) = results(sim)
    await host.tap("Leave out")
    await host.pick("Count Dev again")
    (again,) = results(sim)
    assert "A taster was left out." in without.text and "A taster counts again." in again.text
    assert "3 tasters" in without.text and "left out 1 taster" in without.text
    assert "Revision 3" in again.text
    assert again.text.endswith(first.text.partition("## Friday beers\n")[2]), (
        "the same scores gave other figures"
    )


async def test_closing_keeps_the_secret_and_reopening_undoes_it(sim):
    host = await start(sim)
    ann = sim.join("Ann")
    pad = await score(ann, [2])
    await manage(host, "Close scoring")
    assert "Scoring is closed" in (await ann.tap("3", on=pad)).text
    assert board(sim).buttons == ["Host"] and results(sim) == []
    await host.tap("Reopen scoring")
    assert "Saved **3** for glass 2" in (await ann.tap("3", on=pad)).text


async def test_a_cancelled_tasting_comes_back_with_its_scores(sim):
    host = await start(sim)
    await seat(sim)
    await manage(host, "Cancel tasting")
    assert "cancelled" in (await host.command("reveal")).text
    await manage(host, "Reopen scoring")
    assert "4 tasters" in (await reveal(host)).text


async def test_a_result_after_reopening_says_whether_scores_changed(sim):
    host, _ = await play(sim)
    await manage(host, "Reopen scoring")
    assert "Scores changed" not in (await reveal(host)).text
    await manage(host, "Reopen scoring")
    await score(sim.join("Late"), [1, 2, 3])
    latest = await reveal(host)
    assert "Revision 3" in latest.text and "Scores changed after a reveal" in latest.text
    assert len(results(sim)) == 1


async def test_a_reopened_tasting_cannot_be_cancelled_out_of_history(sim):
    host, _ = await play(sim)
    assert "Cancel tasting" not in (await manage(host, "Reopen scoring")).buttons


async def test_a_cancelled_false_start_does_not_hide_the_last_result(sim):
    host, _ = await play(sim)
    await start(sim, host=host, title="Oops")
    await manage(host, "Cancel tasting")
    assert "Friday beers" in (await manage(host)).text


async def test_no_reopening_once_the_channel_has_moved_on(sim):
    host, _ = await play(sim)
    old_panel = await manage(host)
    await start(sim, host=sim.join("Next host"))
    assert "started another tasting" in (await host.tap("Reopen scoring", on=old_panel)).text


async def test_details_for_a_whole_flight_and_the_best_value(sim):
    host, _ = await play(sim)
    await manage(host, "Glasses", "Details")
    await host.submit(styles="all: Lager\n3: Stout", origin="Bavaria", price="1\n2,00 €\n9.5")
    await manage(host, "Glasses", "Details")
    assert host.prefilled == {
        "styles": "1: Lager\n2: Lager\n3: Stout",
        "origin": "1: Bavaria\n2: \n3: ",
        "price": "1: 1\n2: 2\n3: 9.5",
    }
    (result,) = results(sim)
    assert "Best value: Amber Ale, at 2" in result.text
