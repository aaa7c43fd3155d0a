from blindpour.storage.db import schema
from tests.loopback.world import SERVER, snowflake, until


async def test_only_a_server_that_is_really_gone_is_deleted(discord, bot, quick_timers):
    """All three were last seen to be missing long ago."""
    gone, in_outage = snowflake(), snowflake()
    schema.prepare(bot.db)
    for server in (SERVER, gone, in_outage):
        bot.query("INSERT INTO servers (id, removed_at) VALUES (?, 1)", server)
    discord.gateway.servers.append(in_outage)
    discord.gateway.unavailable.add(in_outage)
    await bot.start()
    await until(lambda: not bot.query("SELECT 1 FROM servers WHERE removed_at"))
    assert bot.query("SELECT id FROM servers") == [(SERVER,), (in_outage,)]
