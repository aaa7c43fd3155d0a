"""`blindpour doctor`."""

import click


@click.command()
@click.pass_context
def doctor(ctx: click.Context) -> None:
    """Check the settings, database, worker and token, and say what to do.

    It is safe while the bot runs. The exit code is 1 if there is a problem.
    """
    import textwrap

    from blindpour.bot.running import checkup

    healthy = True
    for subject, passed, report in checkup.findings():
        verdict = click.style("ok     ", fg="green") if passed else click.style("PROBLEM", fg="red")
        click.echo(f"{verdict} {subject:<9} {textwrap.indent(report, ' ' * 18).strip()}")
        healthy &= passed
    ctx.exit(0 if healthy else 1)
