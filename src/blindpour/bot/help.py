"""`/help`, on one phone screen."""

from discord import app_commands

from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.screen import Screen

HELP = """\
### Blind tasting
**Tasting?** Tap **Score** on the board, then a number for each glass. Nobody sees it until the reveal.

**Hosting?**
`/tasting start` posts the board
`/tasting manage` names, fixes, options
`/tasting bring` enter your bottles
`/tasting board` brings the board back
`/reveal` shows who won

**Afterwards**
`/history` `/leaderboard` `/palate`
`/export` `/import` `/privacy` `/settings`
-# Rather type? `/score` takes a glass, a score and a note."""


@app_commands.command(name="help", description="How a blind tasting works")
async def help_command(interaction: Interaction) -> None:
    await Context(interaction).reply(Screen(HELP))
