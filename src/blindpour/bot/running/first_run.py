"""Gets the token from a person at a terminal, and stores it, so that nobody needs an editor."""

import asyncio
import re

import click

from blindpour.bot.running.login import usable_application
from blindpour.bot.settings import RejectedToken, store_token
from blindpour.refusal import Refusal

WHERE_TO_CLICK = """
blindpour needs a token: the password with which your bot logs in to Discord.

  1. Open https://discord.com/developers/applications and log in.
  2. Click New Application and give it a name, which will be the bot's.
     If you have made one for blindpour before, click that one instead.
  3. Click Bot on the left, then Reset Token, and then Copy.
  4. Paste it here and press Enter. Nothing shows while you paste.
     Paste with a right-click on Windows, and with Cmd+V on a Mac.
"""
_COPY_IT = "Click Bot on the left, then Reset Token, and then Copy."
_CTRL_V = "\x16"  # what some terminals type in place of pasting
# What the portal offers to copy besides the token, and how each looks.
_SLIPS = {
    "": "Nothing was pasted. Paste with a right-click on Windows, and with Cmd+V on a Mac.",
    r"\d{17,20}": f"That is the application's id, not the token. {_COPY_IT}",
    r"[0-9a-f]{64}": f"That is the public key, not the token. {_COPY_IT}",
    r"[\w-]{32}": f"That is the client secret from the OAuth2 page, not the token. {_COPY_IT}",
    r"https?://.*": f"That is a link, not the token. {_COPY_IT}",
    r".*[^\w.-].*": f"That is not a token, which has only letters, digits, dots and dashes. {_COPY_IT}",
}
_REJECTED = "Discord does not know that token. Each Reset Token ends the one before, so copy the newest."


def ask_for_token() -> str:
    """Ask until Discord accepts one, store it and return it."""
    click.echo(WHERE_TO_CLICK)
    while True:
        pasted = click.prompt("Token", hide_input=True, default="", show_default=False)
        try:
            token = token_in(pasted)
            application = asyncio.run(usable_application(token))
        except RejectedToken:
            click.echo(_REJECTED)
        except Refusal as refusal:
            click.echo(refusal)
        else:
            break
    file = store_token(token)
    click.echo(f"\nThat is the token of {application.name}. It is now kept in {file}")
    click.echo("The bot works while this window is open. Ctrl+C stops it, and nothing is lost.\n")
    return token


def token_in(pasted: str) -> str:
    """The token without whatever came along with it. Refuses, and names, what is plainly something else."""
    text = re.sub(r"^(DISCORD_TOKEN\s*=|Bot )", "", pasted.replace(_CTRL_V, "").strip()).strip("'\" ")
    # Whoever sees nothing happen pastes again.
    if repeated := re.fullmatch(r"(.{17,}?)\1+", text):
        text = repeated[1]
    for pattern, sentence in _SLIPS.items():
        if re.fullmatch(pattern, text, re.ASCII | re.DOTALL):
            raise Refusal(sentence)
    return text
