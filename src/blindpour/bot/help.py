"""`/help`, on one phone screen."""

from dataclasses import dataclass

from discord import app_commands
from discord.utils import escape_markdown

from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.screen import Screen
from blindpour.bot.ui.text import lines
from blindpour.languages import N_, _

# TRANSLATORS: it must fit one phone screen. Bold words that are tapped are buttons' labels.
HELP = N_("""\
### Blind tasting
**Tasting?** Tap **Score** on the board, then a number for each glass. A friend without Discord? **More**, \
**Add a guest**.

**Hosting?** `/tasting start`, then `/reveal`.
- `format`: flights, a calendar, a competition or a triangle test
- `scale`: a score, parts such as aroma, or a ranking
- `when`: plan it for a later date
- `/tasting manage`: names, fixes, and **Options** for a guessing game
- `/tasting bring`: enter your bottles

**Afterwards**
`/history` `/leaderboard` `/palate`
`/export` `/import` `/privacy` `/settings`
-# `/score` takes a typed score, and `/tasting board` brings the board back.""")


@dataclass(frozen=True)
class Operator:
    """What members are told about whoever runs the bot."""

    policy_url: str | None = None
    contact: str | None = None


def operator_details(ctx: Context) -> str:
    """The privacy policy, by default the one in the developer portal, and where to report a problem."""
    operator, application = ctx.service(Operator), ctx.client.application
    policy_url = operator.policy_url or (application.privacy_policy_url if application else None)
    return lines(
        policy_url and "-# " + _("[Privacy policy](<{url}>)", url=policy_url),
        operator.contact
        and "-# "
        + _("Problems, or questions about your data: {contact}", contact=escape_markdown(operator.contact)),
    )


@app_commands.command(name="help", description=N_("How a blind tasting works"))
async def help_command(interaction: Interaction) -> None:
    ctx = Context(interaction)
    await ctx.reply(Screen(_(HELP), operator_details(ctx)))
