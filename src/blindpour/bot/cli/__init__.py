"""The `blindpour` command. Subcommands import their heavy parts late, so that `--help` is instant."""

import importlib
import pkgutil

import click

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


for _module in pkgutil.iter_modules(__path__):
    if _command := getattr(importlib.import_module(f"{__name__}.{_module.name}"), _module.name, None):
        main.add_command(_command)
