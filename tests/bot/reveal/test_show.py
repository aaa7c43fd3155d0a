import pytest

from blindpour.storage import limits
from tests.evening import board, manage, name_samples, results, seat, start


@pytest.fixture
async def table(sim):
    phones = {"Host": await start(sim)} | await seat(sim)
    await phones["Ann"].command("score", sample="1", score="2", note="wet cardboard")
    await phones["Ann"].command("score", sample="3", score="5", note="like a bonfire")
    return phones


async def test_from_last_place_to_first_a_tap_each(sim, table):
    host = table["Host"]
    await name_samples(host)
    await manage(host, "Reveal one by one")
    last = sim.messages()[-1]
    for line in ("3rd place", "Zwickel Pils", "Ben\u00a0**1.5**", "“wet cardboard” – Ann"):
        assert line in last.text
    assert "Only the host" in (await table["Ann"].tap("Next place", on=last)).text

    await host.tap("Next place", on=last)
    await sim.restart()
    await host.tap("Next place", on=sim.messages()[-1])
    assert [message.text.split("\n")[0] for message in sim.messages()[1:]] == [
        "**🥉 3rd place** · Glass 1",
        "**🥈 2nd place** · Glass 2",
        "**🥇 1st place** · Glass 3",
    ]
    assert [message.buttons for message in sim.messages()[1:]] == [
        [],
        [],
        ["Show the ranking", "Fix the name"],
    ]
    assert results(sim) == [] and "My card" not in board(sim).buttons

    await host.tap("Show the ranking", on=sim.messages()[-1])
    assert "clear winner" in results(sim)[0].text and len(sim.messages()) == 5


async def test_the_host_types_each_name_as_the_bottle_is_unwrapped(sim, table):
    host = table["Host"]
    await manage(host, "Reveal one by one")
    await host.tap("Name it", on=sim.messages()[-1])
    await host.submit(name="Corner Lagre")
    await host.tap("Fix the name", on=sim.messages()[-1])
    assert host.prefilled == {"name": "Corner Lagre"}
    await host.submit(name="Corner Lager")
    assert "## Corner Lager" in sim.messages()[-1].text and len(sim.messages()) == 2
    await manage(host, "Show the rest")
    assert "🥉 Glass 1 · **Corner Lager**" in results(sim)[0].text


async def test_a_drink_that_turns_out_to_be_poured_twice_is_ranked_once_at_the_end(sim, table):
    host = table["Host"]
    await manage(host, "Reveal one by one")
    await name_samples(host, ["Pils", "Pils", "Stout"])
    await manage(host, "Next place")
    assert ["places may change" in message.text for message in sim.messages()[1:]] == [False, True]
    await manage(host, "Show the rest")
    (result,) = results(sim)
    assert "same drink" in result.text and "Glasses 1 and 2" in result.text


async def test_the_board_command_brings_a_buried_show_back(sim, table):
    host = table["Host"]
    await manage(host, "Reveal one by one")
    await host.actor.send(sim.channel, "chatter")
    await host.command("tasting board")
    assert "3rd place" in sim.messages()[-1].text and "Next place" in sim.messages()[-1].buttons
    (buried,) = (message for message in sim.messages() if "further down" in message.text)
    assert buried.buttons == [] and "3rd" not in buried.text


async def test_a_show_that_started_too_early_is_taken_back(sim, table):
    host = table["Host"]
    await manage(host, "Reveal one by one")
    await manage(host, "Next place", "Reopen scoring")
    *places, news = sim.messages()[1:]
    assert [("no longer stands" in place.text, place.buttons) for place in places] == [(True, [])] * 2
    late = sim.join("Late")
    await late.tap("Score", "1", "2", "3", on=news)
    await manage(host, "Reveal one by one")
    assert "3rd place" in sim.messages()[-1].text and "Late" in sim.messages()[-1].text


async def test_the_panel_works_at_the_last_place_of_the_longest_show(sim, table):
    host = table["Host"]
    await manage(host, "Reveal one by one")
    await sim.bot.db.write(lambda db: db.execute("UPDATE flights SET shown = ?", (limits.GLASSES,)).rowcount)
    panel = await manage(host)
    ids = [part["custom_id"] for part in panel.components if "custom_id" in part]
    assert "Show the rest" in panel.buttons and len(set(ids)) == len(ids)


async def test_a_crowds_scores_are_tallied_if_few_differ_and_else_summed_up(sim, no_model):
    host = await start(sim, samples=2, scale="0-100/1")
    for number in range(21):
        phone = sim.join(f"Taster {number}")
        await phone.command("score", sample="1", score=str(50 + number % 2))
        await phone.command("score", sample="2", score=str(70 + number))
    await manage(host, "Reveal one by one")
    await manage(host, "Next place")
    second, first = (message.text for message in sim.messages()[-2:])
    assert second.endswith("10×\u00a0**51** · 11×\u00a0**50**")
    assert first.endswith("From **70** to **90**, with the middle half from **75** to **85**.")
