"""`blindpour doctor`."""

import click


@click.command()
@click.option(
    "--channel",
    type=click.IntRange(1, 2**63 - 1),
    metavar="ID",
    help="Also post, edit and delete each kind of message in this Discord channel.",
)
@click.pass_context
def doctor(ctx: click.Context, channel: int | None) -> None:
    """Check the settings, database, worker and token, and say what to do.

    It is safe while the bot runs. The exit code is 1 if there is a problem.
    """
    import textwrap

    from blindpour.bot.running import checkup

    healthy = True
    for subject, passed, report in checkup.findings(channel):
        verdict = click.style("ok     ", fg="green") if passed else click.style("PROBLEM", fg="red")
        click.echo(f"{verdict} {subject:<9} {textwrap.indent(report, ' ' * 18).strip()}")
        healthy &= passed
    ctx.exit(0 if healthy else 1)
