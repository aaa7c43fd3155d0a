"""A channel's tastings are no easier to reach than its past messages: history and age restrictions hold."""

import discord
import pytest
from simcord.backend import serializers

from blindpour.bot import routes
from tests.bot.history.test_private_channels import PUBLIC_THREAD, hold, posted, sees, thread_in
from tests.bot.history.test_secrets import forge
from tests.evening import score, start

NO_HISTORY = discord.PermissionOverwrite(read_message_history=False)


@pytest.fixture
def host(sim):
    return sim.join("Ann")


@pytest.mark.parametrize("in_thread", [False, True])
async def test_without_message_history_old_results_stay_hidden(sim, host, no_model, in_thread):
    newcomers = sim.server.create_role("Newcomers")
    cellar = sim.server.create_text_channel("cellar", overwrites={newcomers: NO_HISTORY})
    cellar = await thread_in(sim, cellar, PUBLIC_THREAD) if in_thread else cellar
    member, newcomer = sim.join("Ben"), sim.join("Cleo", roles=[newcomers])
    await hold(host, cellar)
    for member.channel in (sim.channel, cellar):
        newcomer.channel = member.channel
        assert await sees(member) and not await sees(newcomer)
        assert "Secret" not in await forge(newcomer, routes.FIGURES, 1)
    assert "Secret" in await forge(member, routes.FIGURES, 1)
    refused = await newcomer.command("tasting board")
    assert refused.private and "Read Message History" in refused.text
    assert await posted(member, cellar) == await posted(member) == ""


async def test_without_message_history_one_can_take_part_and_look_back_on_that(sim, host, no_model):
    cellar = sim.server.create_text_channel("cellar", overwrites={sim.server.default_role: NO_HISTORY})
    host.channel, guest = cellar, sim.join("Cleo", channel=cellar)
    await start(sim, title="Hush", host=host)
    assert "Score" in (await guest.command("tasting board")).buttons
    await guest.tap("Score", "4")
    await score(host, [1, 2, 3])
    await host.command("reveal")
    await host.tap("Reveal anyway")
    assert await sees(guest) and "Read Message History" not in await forge(guest, routes.FIGURES, 1)


@pytest.mark.parametrize("in_thread", [False, True])
async def test_an_age_restricted_tasting_shows_only_in_such_channels(sim, host, no_model, in_thread):
    bar, lounge = (sim.server.create_text_channel(name) for name in ("bar", "lounge"))
    await hold(host, await thread_in(sim, bar, PUBLIC_THREAD) if in_thread else bar)
    member = sim.join("Ben")
    assert await sees(member) and "Secret Stout" in await posted(member)

    for channel in (bar, lounge):
        payload = serializers.channel_payload(sim.env.backend, sim.env.backend.channels[channel.id])
        sim.env.backend.emit("CHANNEL_UPDATE", payload | {"nsfw": True})
    await sim.env.settle()
    assert await sees(host) and not await sees(member)
    assert await posted(host) == "" and "leaves out 1 tasting" in host.screen.text
    for channel in (bar, lounge, await thread_in(sim, lounge, PUBLIC_THREAD)):
        member.channel = channel
        assert await sees(member) and "Secret Stout" in await posted(member, channel)
