"""`blindpour demo`."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from blindpour.refusal import Refusal


@click.command()
@click.option("--browser", is_flag=True, help="Click through a tasting yourself, with simulated friends.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="demo-output",
    show_default=True,
    help="The folder for the charts.",
)
def demo(browser: bool, out: Path) -> None:
    """Play a made-up tasting on a simulated Discord. Needs no token."""
    import asyncio

    if browser and not find_spec("linkify_it"):
        raise Refusal('The browser demo needs an extra. In the checkout, run: pip install ".[browser]"')
    with TemporaryDirectory() as folder, suppress(KeyboardInterrupt):
        asyncio.run(_play(Path(folder) / "demo.db", browser, out))


async def _play(database: Path, in_browser: bool, out: Path) -> None:
    import logging

    from blindpour.bot.demo import browser, story
    from blindpour.bot.demo.simulator import simulate
    from blindpour.bot.demo.transcript import print_scene
    from blindpour.bot.settings import load_settings
    from blindpour.bot.worker import Worker
    from blindpour.storage.db.database import Database

    logging.getLogger("discord").setLevel(logging.ERROR)
    click.echo("A made-up tasting on a simulated Discord. The first run takes a moment to compile the model.")
    worker = Worker(load_settings().cache)
    try:
        async with Database(database) as db, simulate(db, worker) as simulator:
            if in_browser:
                await browser.serve(simulator, _open_browser)
            else:
                _save(await story.play(simulator, print_scene), out)
    finally:
        await worker.close()


def _open_browser(url: str) -> None:
    import webbrowser

    click.echo(f"Open {url}\nTap Score on the board, and then Host to reveal. Ctrl+C ends the demo.")
    click.echo("Then try /tasting start with a format. The friends join in, and a day takes half a minute.")
    webbrowser.open(url)


def _save(charts: dict[str, bytes], out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        for name, png in charts.items():
            (out / name).write_bytes(png)
    except OSError as error:
        raise Refusal(f"The charts could not be written to {out}: {error.strerror}.") from None
    click.echo(f"\nThe charts are in {out}: {', '.join(charts)}")
