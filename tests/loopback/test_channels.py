"""Where a tasting may start: only where its result can be posted."""

from tests.loopback.evening import NO_WORKER
from tests.loopback.phone import Phone
from tests.loopback.rest import Failure
from tests.loopback.world import APPLICATION, CHANNEL, SERVER, until

PRIVATE_THREAD = {
    "type": 12,
    "guild_id": str(SERVER),
    "parent_id": str(CHANNEL),
    "owner_id": "1",
    "message_count": 0,
    "member_count": 1,
    "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2027-01-01"},
}
VOICE_CHAT = {"type": 2, "bitrate": 64000, "user_limit": 0}
PATIENT_TRIAL = "from blindpour.bot.hosting import channel_check; channel_check.TRIAL_SECONDS = 120"


async def test_a_tasting_starts_only_where_the_bot_can_really_post_and_edit(discord, bot):
    synced = []

    async def keep_commands(call):
        if call.route == "sync":
            synced.extend(call.payload)

    async def refuse_the_trials_edit(call):
        if call.route == "edit" and "Checking" in str(call.payload):  # a board's edit may come first
            raise Failure(403, 50013)

    async def start(number, details, server_id=SERVER):
        host = Phone(discord, "Host", server_id, CHANNEL + 100 + number)  # past those that are listed
        host.channel_details = details
        return await host.command("tasting start", title="Beers", samples=2)

    discord.after, bot.setup = keep_commands, NO_WORKER + PATIENT_TRIAL
    await bot.start()
    assert synced and all(command["integration_types"] == [0] for command in synced)
    assert "Score" in (await start(0, {})).buttons and not discord.calls["send"]

    discord.fail("send", 403, 50001, times=3)
    assert f"Mention <@{APPLICATION}>" in (await start(1, PRIVATE_THREAD)).text
    assert "**Connect**" in (await start(2, VOICE_CHAT)).text
    assert "not a member of this server" in (await start(3, {}, SERVER + 1000)).text
    usual, discord.before = discord.before, refuse_the_trials_edit
    assert "was not started" in (await start(2, VOICE_CHAT)).text
    discord.before = usual
    assert bot.query("SELECT count(*) FROM full_flights") == [(1,)]

    assert "Score" in (await start(1, PRIVATE_THREAD)).buttons
    discord.fail("send", 503)  # which says nothing about the channel
    assert "Score" in (await start(2, VOICE_CHAT)).buttons
    await until(lambda: not any("Checking" in message.text for message in discord.messages.values()))
    assert "Traceback" not in bot.log, bot.log
