"""The demo's conversation, in a terminal."""

import re

from rich.console import Console, Group
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from blindpour.bot.demo.simulator import Seen

WIDTH = 100


def print_scene(action: str, seen: Seen) -> None:
    lines = [
        Text(line[3:], "dim") if line.startswith("-# ") else Markdown(re.sub(r"^#+ (.*)", r"**\1**", line))
        for line in seen.text.splitlines()
    ]
    extras = [f"📈 {name}" for name in seen.files] + [f"[{label}]" for label in seen.buttons]
    console = Console()
    console.print(Text(f"\n{action}", "bold cyan"))
    audience = "only they see this" if seen.private else "everyone sees this"
    message = Group(*lines, Text(" ".join(extras), "blue"))
    console.print(Panel(message, title=audience, title_align="right", width=min(console.width, WIDTH)))
