import discord
import pytest

from tests.evening import board, manage, open_pad, play, results, score, seat, start


async def test_the_board_shows_the_tasting_and_how_far_everyone_is(sim):
    await start(sim)
    await score(sim.join("Ann"), [4.5, None, 2])
    await score(sim.join("Ben"), [3.5])
    shown = board(sim)
    assert shown.buttons == ["Score", "Host"]
    for line in ("Friday beers", "Glasses 1–3", "1 (worst) to 5 (best)", "Ann · 3/3", "Ben · 1/3"):
        assert line in shown.text


async def test_scales_are_suggested_and_a_suggestions_label_works_too(sim):
    host = sim.join("Host")
    assert len(await host.suggestions("tasting start", "scale")) == 13
    (label,) = await host.suggestions("tasting start", "scale", "0-7")
    await start(sim, host=host, scale=label)
    assert "0 (worst) to 7 (best)" in board(sim).text


async def test_a_bad_scale_starts_nothing(sim):
    host = await start(sim, scale="5-1")
    assert host.screen.private and "lowest score" in host.screen.text
    assert sim.messages() == []


async def test_missing_permissions_are_named(sim):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    channel = sim.server.create_text_channel("plain", overwrites={sim.server.default_role: denied})
    sim.env.backend.get_guild(sim.server.id).members[sim.bot.user.id].role_ids.clear()
    await sim.env.settle()
    host = await start(sim, host=sim.join("Host", channel=channel))
    assert "**Embed Links** and **Attach Files**" in host.screen.text
    assert sim.messages(channel) == []


async def test_starting_over_a_running_tasting_offers_the_ways_out(sim):
    host = await start(sim)
    stranger = await start(sim, host=sim.join("Ann"))
    assert stranger.screen.private and stranger.screen.buttons == ["Score"]
    await start(sim, host=host, title="Second")
    assert host.screen.buttons == ["Reveal it", "Cancel it", "Score"]
    await host.tap("Cancel it")
    await start(sim, host=host, title="Second")
    assert ["cancelled" in message.text for message in sim.messages()] == [True, False]


async def test_an_evening_cancelled_for_a_new_start_comes_back(sim):
    host = await start(sim)
    await seat(sim)
    await start(sim, host=host, title="Second")
    assert "scores of **4 tasters**" in host.screen.text
    await host.tap("Cancel it")
    await start(sim, host=host, title="Second")
    assert "**Second** had no scores, and is cancelled" in (await manage(host, "Bring it back")).text
    assert ["Score" in message.buttons for message in sim.messages()] == [True, False]

    await manage(host, "Cancel tasting")
    await start(sim, host=host, title="Third")
    await seat(sim)
    assert "Once that is revealed or cancelled" in (await manage(host, "Bring it back")).text
    await manage(host, "Reveal", "Reveal anyway")
    await host.tap("Host", "Reopen scoring", on=sim.messages()[0])
    await manage(host, "Reveal", "Reveal anyway")
    assert [result.text.split("## ")[1].splitlines()[0] for result in results(sim)] == [
        "Third",
        "Friday beers",
    ]
    assert "4 tasters" in results(sim)[-1].text


@pytest.mark.parametrize("command", ["reveal", "tasting manage", "tasting board", "tasting bring"])
async def test_commands_in_an_empty_channel_point_to_start(sim, command):
    answer = await sim.join("Ann").command(command)
    assert answer.private and "/tasting start" in answer.text


async def test_the_board_comes_back_to_the_bottom_and_from_deletion(sim):
    host = await start(sim)
    await host.actor.send(sim.channel, "chatter")
    await sim.join("Ann").command("tasting board")
    assert ["Score" in message.buttons for message in sim.messages()] == [False, True]
    sim.env.backend.delete_message(sim.channel.id, board(sim).id)
    await host.command("score", sample="1", score="3")
    await host.command("tasting board")
    await score(sim.join("Ben"), [2])
    assert "Host · 1/3" in board(sim).text and "Ben · 1/3" in board(sim).text


async def test_the_board_the_pad_and_an_open_form_outlive_a_restart(sim):
    host = await start(sim)
    ann = sim.join("Ann")
    await score(ann, [2])
    await manage(host, "Name the samples")
    await sim.restart()
    assert "Saved **4** for glass 2" in (await ann.tap("4")).text
    assert "Glass 1 of 3" in (await open_pad(sim.join("Ben"))).text
    assert "Names saved" in (await host.submit(name="a\nb\nc")).text
    assert sum(request.method == "PUT" for request in sim.env.http_requests) == 1, "synced again"


async def test_the_category_defaults_to_the_servers_last(sim):
    host, _ = await play(sim)
    await manage(host, "Options", "Title, category")
    await host.submit(title="Stout night", category="Beer")
    assert "Stout night" in results(sim)[-1].text
    await start(sim, host=host)
    assert "· beer" in board(sim).text
    elsewhere = sim.add_server("Other club")
    await sim.env.settle()
    await start(sim, host=sim.join("Other", channel=elsewhere))
    assert "beer\n" not in board(sim, elsewhere).text


async def test_the_host_sees_where_a_tasting_is_filed_and_changes_that_with_one_tap(sim):
    host, _ = await play(sim, category="Wine")
    await play(sim, host=host, category="beer")
    assert await host.suggestions("tasting start", "category") == ["beer", "wine"]
    await start(sim, host=host, title="Reds")
    assert host.screen.private and "Filed under **beer**" in host.screen.text
    assert "Filed under **wine**" in (await host.tap("wine")).text
    assert "· wine" in board(sim).text and "filed under wine" in (await manage(host)).text


async def test_the_panel_shows_only_what_applies_now(sim):
    host = await start(sim)
    assert not {"Reopen scoring", "Post again"} & set((await manage(host)).buttons)
    assert "Anonymous" in (await manage(host, "Options")).buttons
    await seat(sim)
    assert "Anonymous" not in (await manage(host, "Options")).buttons
    await manage(host, "Reveal", "Reveal anyway")
    assert not {"Reveal", "Close scoring", "Cancel tasting"} & set((await manage(host)).buttons)
    assert "Add a glass" not in (await manage(host, "Glasses")).buttons


async def test_a_tasting_that_names_no_scale_has_the_clubs_usual_where_that_can_work(sim):
    manager = sim.join("Manager", manager=True)

    async def board_of_new(samples=3, **options):
        await start(sim, samples, host=manager, **options)
        text = board(sim).text
        await manage(manager, *(["Cancel…"] if options.get("format") else []), "Cancel tasting")
        return text

    assert "manager" in (await sim.join("Ann").command("settings", scale="1-10/1")).text
    assert "to 10 (best)" in (await manager.command("settings", scale="1-10/1")).text
    assert "to 10 (best)" in await board_of_new()
    assert "to 100 (best)" in await board_of_new(scale="0-100/1")
    refusal = await manager.command("settings", scale="triangle", time_zone="Berlin")
    assert "cannot be the usual" in refusal.text
    assert "No time zone yet" in (await manager.command("settings")).text
    await manager.tap("Usual scale")
    await manager.submit(scoresheet="ranking")
    assert "Ranking" in await board_of_new()
    assert "to 5 (best)" in await board_of_new(1) and "to 5 (best)" in await board_of_new(format="calendar")
