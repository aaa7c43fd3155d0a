"""Prints a benchmark's figures beside their targets."""

from rich.console import Console
from rich.table import Table


async def print_figures(title, figures):
    """`figures` yields what was measured, the figure, the target and whether it was met, or None."""
    table = Table(title, "Measured", "Target", "")
    try:
        async for *cells, met in figures:
            table.add_row(*cells, {True: "met", False: "MISSED", None: ""}[met])
    finally:
        Console().print(table)
