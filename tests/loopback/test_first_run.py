"""`blindpour run` at a terminal, for a host who has read nothing."""

import os

import psutil
import pytest

from blindpour.bot.running.first_run import token_in
from blindpour.refusal import Refusal
from tests.loopback.evening import NO_WORKER, Evening
from tests.loopback.gateway import server_payload
from tests.loopback.terminal import Terminal
from tests.loopback.world import APPLICATION, SERVER, TOKEN, until

at_a_terminal = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal to type into")
CTRL_C, CTRL_S, CTRL_Q = "\x03", "\x13", "\x11"
SECRET = "aB3-" * 7 + "x_Y9"


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("", "Nothing was pasted"),
        ("\x16", "right-click"),
        (str(APPLICATION), "application's id"),
        (str(APPLICATION) * 2, "application's id"),
        (SECRET, "client secret"),
        ("0123456789abcdef" * 3 + "fedcba9876543210", "public key"),
        (f"https://discord.com/oauth2/authorize?client_id={APPLICATION}", "a link"),
        ("my tasting club", "not a token"),
        ("pässword", "not a token"),
    ],
)
def test_each_slip_gets_its_own_sentence(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        token_in(pasted)


@pytest.mark.parametrize("pasted", [" {0} ", '"{0}"', "Bot {0}", "DISCORD_TOKEN={0}", "{0}{0}", "\x16{0}"])
def test_what_comes_along_with_a_token_is_dropped(pasted):
    assert token_in(pasted.format(TOKEN)) == TOKEN


@at_a_terminal
async def test_from_no_token_to_the_first_board(discord, bot):
    bot.settings["DISCORD_TOKEN"], bot.setup, discord.gateway.servers = "", NO_WORKER, []
    with Terminal(bot) as terminal:
        assert f"no club's data at {bot.db}" in await terminal.shows("in another folder")
        assert "Reset Token" in await terminal.shows("Token: ")
        terminal.type(f"{SECRET}\n")
        assert "client secret" in await terminal.shows("Token: ") and not discord.calls
        terminal.type("an.older.token\n")
        assert "does not know that token" in await terminal.shows("Token: ")
        discord.fail("me", 503)
        terminal.type(f"{TOKEN}\n")
        assert "cannot be reached" in await terminal.shows("Token: ") and not (bot.folder / ".env").exists()
        terminal.type(f"{TOKEN}\n")
        said = await terminal.shows("No server has added the bot yet")
        assert f"NEW, EMPTY database: {bot.db}" in said and f"client_id={APPLICATION}" in said
        await discord.gateway.dispatch("GUILD_CREATE", server_payload(SERVER))
        await terminal.shows("'Club' has added the bot. In a channel there, type /tasting start")
        assert "Score" in (await Evening(discord).start()).board.buttons
        terminal.type(CTRL_C)
        assert await bot.ended() == 0
        assert not [secret for secret in (TOKEN, SECRET, "an.older", "Traceback") if secret in terminal.text]
    assert (bot.folder / ".env").stat().st_mode & 0o777 == 0o600

    discord.gateway.servers = [SERVER]
    bot.setup = NO_WORKER
    with Terminal(bot) as terminal:
        said = await terminal.shows("type /tasting start")
        assert f"The club's data is in {bot.db}" in said and "Token" not in said and "NEW" not in said


@at_a_terminal
async def test_a_token_that_was_reset_is_asked_for_again_and_the_other_settings_stay(bot):
    bot.settings["DISCORD_TOKEN"], env = "", bot.folder / ".env"
    env.write_text("# ours\nDISCORD_TOKEN=an.older.token\nBLINDPOUR_MODEL=classic", "utf-8-sig")
    with Terminal(bot) as terminal:
        assert "no longer accepts" in await terminal.shows("Token: ")
        terminal.type(f"{TOKEN}\n")
        await terminal.shows("Connected to Discord")
    assert env.read_text("utf-8-sig").splitlines() == [
        "# ours",
        f"DISCORD_TOKEN={TOKEN}",
        "BLINDPOUR_MODEL=classic",
    ]


@at_a_terminal
async def test_a_token_can_be_reset_in_mid_evening_and_ctrl_c_leaves_the_question(discord, bot):
    bot.settings["DISCORD_TOKEN"], bot.setup = "", NO_WORKER
    (bot.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}", "utf-8")
    with Terminal(bot) as terminal:
        await terminal.shows("type /tasting start")
        ann = await (await Evening(discord).start()).seat("Ann", [4])
        await discord.gateway.drop(4004)
        await terminal.shows("Token: ")
        terminal.type(f"{TOKEN}\n")
        assert "NEW" not in await terminal.shows("type /tasting start")
        assert "Saved **3** for glass 2" in (await ann.tap("3")).text
        await discord.gateway.drop(4004)
        await terminal.shows("Token: ")
        terminal.type(CTRL_C)
        assert await bot.ended() == 1 and "Traceback" not in terminal.text


@at_a_terminal
@pytest.mark.parametrize("ending", ["Ctrl+C", "closing the window"])
async def test_ending_it_at_the_terminal_loses_nothing_and_leaves_no_process(discord, bot, ending):
    with Terminal(bot) as terminal:
        await terminal.shows("Connected to Discord")
        evening = await Evening(discord).start()
        await evening.seat("Ann", [4])
        children = await until(psutil.Process(bot.pid).children)
        terminal.type(CTRL_C) if ending == "Ctrl+C" else terminal.close()
        await bot.ended()
    assert not any(child.is_running() for child in children)
    assert "Ann · 1/3" in evening.board.text and not list(bot.folder.glob("club.db-*"))
    assert bot.query("SELECT score FROM servings WHERE score") == [(4,)]


@at_a_terminal
async def test_a_terminal_that_takes_no_output_does_not_freeze_the_bot(discord, bot):
    """As a Windows console takes none while text in it is selected."""
    bot.setup = NO_WORKER
    with Terminal(bot) as terminal:
        await terminal.shows("type /tasting start")
        terminal.type(CTRL_S)
        await discord.gateway.dispatch("GUILD_CREATE", server_payload(SERVER + 1000))
        assert "Score" in (await Evening(discord).start()).board.buttons
        assert "has added the bot" not in terminal.text
        terminal.type(CTRL_Q)
        await terminal.shows("has added the bot")
