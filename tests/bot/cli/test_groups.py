"""`blindpour analyze --group-column`, as it is typed."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from blindpour.bot.cli import main

PANELS = Path(__file__).parents[4] / "shared" / "panels" / "groups"
BEERS = ["Stout", "Pils", "Gose"]
# The judges are tougher and like the stout, and the public likes the gose.
TABLE = [
    *((f"J{n}", "Judges", [3.5 - n % 2 / 2, 2, 1 + n % 3 / 2]) for n in range(5)),
    *((f"P{n}", "public" if n else "Public", [3 + n % 2 / 2, 4, 5 - n % 3 / 2]) for n in range(5)),
    ("Yu", "Staff", [3, 3, 3]),
    ("Bo", "", [3, 3.5, 3]),
]
LIST = [["Taster", "Side", "Beer", "Score"]] + [
    [name, side, *given] for name, side, scores in TABLE for given in zip(BEERS, scores, strict=True)
]
GRID = [["Taster", "Side", *BEERS], *([name, side, *scores] for name, side, scores in TABLE)]
TURNED = [["Beer", *(row[0] for row in TABLE)], *list(zip(*GRID, strict=True))[1:]]
FORM = [["Timestamp", *GRID[0][1:]], *(["2026-01-01 20:00", *row[1:]] for row in GRID[1:])]


def analyze(rows, *options):
    text = "\n".join(",".join(map(str, row)) for row in rows)
    return CliRunner().invoke(main, ["analyze", "-", *options], input=text, env={"COLUMNS": "80"})


def result(outcome):
    assert outcome.exit_code == 0, outcome.output
    return json.loads(outcome.stdout)["tastings"][0]


@pytest.mark.parametrize("rows", [LIST, GRID, TURNED, FORM], ids=["list", "grid", "turned", "form"])
def test_each_group_has_its_favourite_and_its_harshness(rows):
    found = result(analyze(rows, "--json", "--group-column", "side"))
    assert [(one["name"], one["tasters"], one["favourite"], one["finding"]) for one in found["groups"]] == [
        ("Judges", 5, "Stout", "tougher"),
        ("Public", 5, "Gose", "more_generous"),
        ("Staff", 1, None, "too_few"),
    ]
    judges = found["groups"][0]
    assert judges["interval"][0] < judges["points"] == pytest.approx(0.8, abs=0.15)
    assert found["group_tastes"]["differ"]


def test_the_ranking_stays_and_numbers_can_name_the_groups():
    numbered = [[row[0], {"J": 1, "P": 2}.get(row[0][0], row[1]), *row[2:]] for row in GRID]
    plain, grouped = (
        result(analyze(numbered, "--json", one, "Side")) for one in ("--ignore", "--group-column")
    )
    assert (plain["samples"], plain["tasters"]) == (grouped["samples"], grouped["tasters"])
    assert plain["groups"] == [] and [one["name"] for one in grouped["groups"]] == ["1", "2", "Staff"]


def test_the_table_says_what_differs_and_who_is_in_no_group():
    printed = analyze(LIST, "--group-column", "Side").stdout
    assert max(map(len, printed.splitlines())) <= 80
    words = " ".join(printed.split())
    assert "Judges 5 Stout +0." in words and "more generous" in words and "Staff 1 too few to tell" in words
    assert "differ in taste by more than luck" in words and "without a group (1)" in words


@pytest.mark.parametrize(
    ("rows", "heading", "cause"),
    [
        (LIST, "Team", "No column or row “Team”"),
        ([*LIST, ["J1", "Public", "Mild", 3]], "Side", "“J1” is in two groups, “Judges” and “Public”"),
        ([LIST[0], *([f"T{n}", f"G{n // 3}", "Mild", 3] for n in range(93))], "Side", "the limit is 30"),
    ],
    ids=["missing", "two groups", "too many"],
)
def test_a_column_that_gives_no_groups_is_refused(rows, heading, cause):
    outcome = analyze(rows, "--group-column", heading)
    assert (outcome.exit_code, outcome.stdout) == (2, "") and cause in outcome.stderr


@pytest.mark.skipif(not PANELS.exists(), reason="the real panels are not beside this checkout")
def test_the_americans_at_princeton_were_more_generous_only_by_luck():
    options = [str(PANELS / "princeton_2012.csv"), "--json", "--group-column", "nationality"]
    found = result(CliRunner().invoke(main, ["analyze", *options]))
    groups = {one["name"]: one for one in found["groups"]}
    assert groups["American"]["points"] < 0 and groups["American"]["finding"] == "unclear"
    assert found["group_tastes"]["differ"] is False
