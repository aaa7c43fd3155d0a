"""The reference names every command, option and limit, and the docs' links lead somewhere."""

import re
from pathlib import Path

import pytest

from blindpour.bot.cli import main
from blindpour.bot.help import HELP
from blindpour.bot.hosting.people import MOST_COHOSTS
from blindpour.bot.running.app import COMMANDS
from blindpour.inference.scale import MAX_POINTS, PRESETS
from blindpour.storage import limits
from blindpour.storage.history.sizes import WORKBOOK_TEXT
from blindpour.storage.hosting import deadlines
from blindpour.storage.hosting.entrants import MOST_MAKERS
from blindpour.storage.photos.shrinking import MOST_PIXELS
from blindpour.storage.sheets import limits as sheet_limits
from blindpour.storage.tasting.options import CLASHES, Option

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCE = (ROOT / "docs" / "commands.md").read_text("utf-8")
SLASH_COMMANDS = [leaf for command in COMMANDS for leaf in getattr(command, "commands", [command])]


def test_the_reference_lists_exactly_the_slash_commands_and_their_options():
    def options(command):
        return [
            option.display_name if option.required else f"[{option.display_name}]"
            for option in command.parameters
        ]

    rows = re.findall(r"^\| `/(.+?)` \|(.*?)\|", REFERENCE, re.MULTILINE)
    documented = {name: re.findall(r"`(.+?)`", listed) for name, listed in rows}
    assert documented == {command.qualified_name: options(command) for command in SLASH_COMMANDS}


def test_the_reference_lists_exactly_the_command_line():
    assert set(re.findall(r"^\| `blindpour (\w+)`", REFERENCE, re.MULTILINE)) == set(main.commands)


def test_every_command_line_option_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    flags = [flag for command in main.commands.values() for param in command.params for flag in param.opts]
    assert [flag for flag in flags if flag.startswith("--") and flag not in manual] == []


def test_the_reference_states_every_limit():
    stated = [
        int(number.replace(",", "")) for number in re.findall(r"\| ([\d,]+) \|$", REFERENCE, re.MULTILINE)
    ]
    live = [value for name, value in vars(limits).items() if name.isupper() and isinstance(value, int)]
    others = [
        MOST_COHOSTS,
        MOST_MAKERS,
        MAX_POINTS,
        MOST_PIXELS // 10**6,
        deadlines.MAX_DAYS,
        sheet_limits.MAX_BYTES // 2**20,
        sheet_limits.MAX_CELLS,
        WORKBOOK_TEXT // 10**6,
    ]
    assert sorted(stated) == sorted(live + others)
    assert all(f"`{preset}`" in REFERENCE for preset in PRESETS)


def test_the_table_of_options_that_do_not_go_together_is_current():
    table = ["| This | does not go with |", "|---|---|"]
    for option in Option:
        if others := [other.value for first, *rest in CLASHES if first is option for other in rest]:
            table.append(f"| {option.value} | {', '.join(others)} |")
    expected = "\n".join(table)
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    assert f"\n\n{expected}\n\n" in f"{manual}\n", f"docs/hosting.md should have:\n{expected}"


def test_help_names_every_other_command():
    assert [command.name for command in SLASH_COMMANDS if f"/{command.qualified_name}`" not in HELP] == [
        "help"
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    def exists(file, anchor):
        target = page.parent / (file or page.name)
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))
    assert [link for link in links if not exists(*link)] == []


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", ["hosting.md", "history.md"])
def test_the_buttons_that_a_guide_names_exist(page):
    source = "".join(file.read_text("utf-8") for file in (ROOT / "src" / "blindpour" / "bot").rglob("*.py"))
    labels = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs" / page).read_text("utf-8"))
    assert {label for label in labels if f'"{label}"' not in source} <= {"Open Reds"}  # a flight's name
