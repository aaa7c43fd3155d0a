"""The `blindpour` command. Subcommands import their heavy parts late, so that `--help` is instant."""

import io
import sys

import click

from blindpour.bot.cli import analyze, backup, demo, doctor, erase, export, restore, run
from blindpour.refusal import Refusal


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
            ctx.exit(2)


@click.group(cls=_Commands)
@click.version_option(package_name="blindpour")
def main() -> None:
    """Blind group tastings on Discord, and the statistics behind them."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file a local code page, which lacks emoji and many names' letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


main.add_command(analyze.analyze)
main.add_command(backup.backup)
main.add_command(demo.demo)
main.add_command(doctor.doctor)
main.add_command(erase.erase)
main.add_command(export.export)
main.add_command(restore.restore)
main.add_command(run.run)
