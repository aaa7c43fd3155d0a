"""`blindpour analyze`, as it is typed."""

import contextlib
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from blindpour.bot.cli import main
from tests.pdfs import read_pdf

PANELS = Path(__file__).parents[4] / "shared" / "panels"
needs_panels = pytest.mark.skipif(not PANELS.exists(), reason="the real panels are not beside this checkout")
COMMAND = [sys.executable, "-c", "from blindpour.bot.cli import main; main()"]
SCORES = {"Stout": [5, 4.5, 4, 4.5], "Pils": [3, 3.5, 2, 3], "Gose": [1, 2, 1.5, 1]}


def rows(tasting, scores=SCORES):
    return "".join(
        f"{tasting},{taster},{sample},{score}\n"
        for sample, given in scores.items()
        for taster, score in zip(["Åsa", "Bo", "Cy", "Di"], given, strict=True)
    )


@pytest.fixture
def analyze(tmp_path):
    def run(text, *options, header="tasting,taster,sample,score\n", **env):
        (tmp_path / "scores.csv").write_text(header + text, encoding="utf-8")
        return CliRunner().invoke(main, ["analyze", str(tmp_path / "scores.csv"), *options], env=env)

    return run


def tastings(outcome):
    assert outcome.exit_code == 0, outcome.output
    return json.loads(outcome.stdout)["tastings"]


def test_json_has_a_result_for_each_tasting_in_file_order(analyze):
    doubled = {sample: [2 * score for score in given] for sample, given in SCORES.items()}
    first, second = tastings(analyze(rows("Spring") + rows("Autumn", doubled), "--json", "--scales", "each"))
    assert [(t["name"], t["scale"]) for t in (first, second)] == [("Spring", "1-5/0.5"), ("Autumn", "1-10/1")]
    assert "1-10/1" in second["notes"][-1]
    best = first["samples"][0]
    assert (best["name"], best["rank"], best["n"], best["mean"]) == ("Stout", 1, 4, 4.5)
    assert best["interval"][0] < best["adjusted"] < best["interval"][1]
    assert best["p_best"] > 0.9 and best["quality"] > 0 and 3 < best["dirichlet"] < 4.5
    assert {taster["name"] for taster in first["tasters"]} == {"Åsa", "Bo", "Cy", "Di"}
    assert {"n", "harshness", "discrimination"} < first["tasters"][0].keys()
    assert first["diagnostics"].keys() >= {"rhat", "ess", "divergences", "seconds"}


def test_parts_show_where_each_sample_gained_and_lost(analyze, tmp_path):
    sheet = "".join(
        f"{judge},Pils,{3 + lean},2,{5 + lean}\n{judge},Stout,{11 + lean},2,{13 + lean}\n"
        for judge, lean in {"Åsa": 0, "Bo": 1, "Cy": -1}.items()
    )
    header = "judge,beer,Aroma (12),Look (3),Total\n"
    (tasting,) = tastings(analyze(sheet, "--json", "--out", str(tmp_path), header=header))
    assert [(part["name"], part["best"]) for part in tasting["parts"]] == [("Aroma", "Stout"), ("Look", None)]
    assert tasting["scale"] == "0-15/1" and tasting["charts"][-1].endswith("-parts.png")
    shown = analyze(sheet, header=header).output
    assert "+4.00*" in shown and "Best in Aroma: Stout" in " ".join(shown.split())


def test_the_table_fits_80_columns_and_shows_names_as_text(analyze):
    names = ["[bold]Stout[/x] :beer:", "\x1b[2JPils\u202e", "Brasserie " + "très " * 20 + "x" * 50]
    outcome = analyze(rows("[/red]", dict(zip(names, SCORES.values(), strict=True))), COLUMNS="80")
    assert max(map(len, outcome.stdout.splitlines())) <= 80
    assert outcome.stdout.startswith("[/red]\n")
    assert "[bold]Stout[/x] :beer: is the clear winner." in outcome.stdout
    assert "4.50" in outcome.stdout and "Dirichlet" in outcome.stdout and "…" not in outcome.stdout
    assert not {"\x1b", "\u202e"} & set(outcome.stdout)


def test_a_very_long_table_says_where_the_rest_is(analyze, monkeypatch):
    monkeypatch.setattr("blindpour.bot.cli.analysis.as_tables._MOST_SAMPLES", 2)
    printed = " ".join(analyze(rows("Spring")).stdout.split())
    assert "Pils" in printed and "Gose" not in printed and "--json lists 1 more." in printed


def test_ranks_need_an_option_and_then_first_place_wins(analyze):
    order = rows("Our ranking", {"Stout": [2, 1, 1, 1], "Pils": [1, 2, 3, 2], "Gose": [3, 3, 2, 3]})
    asked = analyze(order)
    assert asked.exit_code == 2 and "--ranks low-wins" in asked.stderr
    (tasting,) = tastings(analyze(order, "--json", "--ranks", "low-wins"))
    assert [sample["name"] for sample in tasting["samples"]] == ["Stout", "Pils", "Gose"]


def test_charts_get_safe_and_distinct_names(analyze, tmp_path):
    out = tmp_path / "new" / "charts"
    found = tastings(analyze(rows("../Ales") + rows("ales?"), "--json", "--out", str(out)))
    charts = sorted(out.glob("*.png"))
    assert [chart.name for chart in charts] == [
        f"{number}-ales-{kind}.png" for number in (1, 2) for kind in ("ranking", "scores", "tasters")
    ]
    assert all(chart.read_bytes().startswith(b"\x89PNG") for chart in charts)
    assert found[0]["charts"] == list(map(str, charts[:3]))
    assert [one["report"] for one in found] == [str(out / f"{number}-ales-report.pdf") for number in (1, 2)]


def test_the_report_has_the_winner_every_chart_and_the_notes(analyze, tmp_path):
    sheet = "".join(
        f"{judge},{beer},{score},{f'#{judge} likes *{beer}*' if score > 4 else ''}\n"
        for beer, scores in SCORES.items()
        for judge, score in zip(["Åsa", "Bo", "Cy", "Di"], scores, strict=True)
    )
    (tasting,) = tastings(analyze(sheet, "--json", "--out", str(tmp_path), header="judge,beer,score,note\n"))
    text, images = read_pdf(Path(tasting["report"]).read_bytes())
    assert (
        f"WINNER Stout {tasting['samples'][0]['adjusted']:.2f} out of 5. Stout is the clear winner." in text
    )
    assert "Notes Stout #Åsa likes *Stout* – Åsa, 5 #Bo likes" in text
    assert images == len(tasting["charts"])


def test_the_model_comes_from_the_settings_unless_it_is_given(analyze):
    for options, model in ([], "classic"), (["--model", "robust"], "robust"):
        assert (
            tastings(analyze(rows("A"), "--json", *options, BLINDPOUR_MODEL="classic"))[0]["model"] == model
        )


def test_combined_joins_samples_of_the_same_name(analyze):
    later = {"STOUT": [5, 5, 4, 4], "Mild": [0, 2, 1, 1]}
    (club,) = tastings(analyze(rows("A") + rows("B", later), "--json", "--combined"))
    assert {s["name"]: s["n"] for s in club["samples"]} == {"Stout": 8, "Pils": 4, "Gose": 4, "Mild": 4}
    assert (club["scale"], club["samples"][0]["mean"]) == ("0-5/0.5", 4.5)


def test_combined_prints_effects(analyze):
    noise = random.Random(1)
    lines = [
        f"{n % 2},T{taster},{style} {n},{level + noise.choice([-0.5, 0, 0.5])},{style}\n"
        for style, level in (("Stout", 4), ("Lager", 2))
        for n in range(6)
        for taster in range(4)
    ]
    printed = analyze("".join(lines), "--combined", header="tasting,taster,sample,score,style\n").stdout
    findings = {line.split()[1]: line.split()[-1] for line in printed.splitlines() if "Style:" in line}
    assert findings == {"Stout": "better", "Lager": "worse"}


def test_an_ambiguous_grid_names_the_option_that_settles_it(analyze):
    grid = ",Yu,Wren\nOld Tom,4,5\nNightfall,2,1\n"
    asked = analyze(grid, "--json", header="")
    assert (asked.exit_code, asked.stdout) == (2, "")
    assert "--tasters columns  The columns are tasters (Yu, Wren)" in asked.stderr
    (tasting,) = tastings(analyze(grid, "--json", "--tasters", "columns", header=""))
    assert tasting["samples"][0]["name"] == "Old Tom"


def test_columns_can_be_named_and_what_was_understood_comes_before_the_result(analyze):
    sheet = "".join(f"{line},1,x\n" for line in rows("red").splitlines())
    names = ["--taster-column", "Kto", "--sample-column", "A", "--sample-column", "Co"]
    asked = analyze(sheet, *names, header="Lot,Kto,Co,Smak,Nos,Hm\n")
    assert asked.exit_code == 2 and "--score-column Smak --score-column E  The sum" in asked.stderr
    summed = analyze(
        sheet, *names, "--score-column", "Smak", "--score-column", "E", header="Lot,Kto,Co,Smak,Nos,Hm\n"
    )
    before, _, result = summed.stdout.partition("red / Stout is the clear winner")
    assert "Tasters: “Kto”. Samples: “Lot” and “Co”. Scores: “Smak” + “Nos”." in before
    assert "Read as tasters: Åsa, Bo, Cy and Di." in before
    assert "4 tasters, 3 samples, 12 scores" in before and "Left out as not used: “Hm”." in before
    assert "5.50" in result


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("A,Bo,Pils,3\nA,Bo,Gose,\x1b[2Jhm\n", [], "Row 3: “?[2Jhm”"),
        (rows("A"), ["--scale", "1-4/1"], "outside the scale 1-4/1"),
        (rows("A"), ["--scale", "wide"], "LOW-HIGH/STEP"),
        (rows("A"), ["--encoding", "klingon"], "“klingon”"),
        ("", [], "No scores"),
        (rows("A"), ["--sample-column", "Beer"], "--sample-column takes a heading or a letter"),
    ],
    ids=["cell", "range", "scale", "encoding", "empty", "column"],
)
def test_bad_input_exits_with_2_and_its_cause(analyze, text, options, cause):
    outcome = analyze(text, "--json", *options)
    assert (outcome.exit_code, outcome.stdout) == (2, "")
    assert cause in outcome.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal")
def test_a_terminal_sees_progress_while_the_json_stays_clean():
    terminal, stderr = os.openpty()
    process = subprocess.Popen(
        [*COMMAND, "analyze", "-", "--json"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env={**os.environ, "TERM": "xterm"},
    )
    process.stdin.write(f"tasting,taster,sample,score\n{rows('A')}".encode())
    process.stdin.close()
    os.close(stderr)
    shown = b""
    with (
        contextlib.suppress(OSError),
        os.fdopen(terminal, "rb", buffering=0) as screen,
    ):  # Linux ends with EIO
        while chunk := screen.read(4096):
            shown += chunk
    with process:
        assert json.load(process.stdout)["tastings"][0]["name"] == "A"
    assert b"Fitting" in shown


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"]
    outcome = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in outcome.stderr.splitlines()}
    assert "analyze" in outcome.stdout and "click" in imported
    assert not imported & {"jax", "numpy", "matplotlib"}


@needs_panels
def test_the_classic_model_gives_the_published_figures():
    options = ["--json", "--model", "classic", "--scale", "0-5/0.5"]
    (lager,) = tastings(CliRunner().invoke(main, ["analyze", str(PANELS / "lager.csv"), *options]))
    figures = [s["quality"] * 1.0364 + 1.5 for s in sorted(lager["samples"], key=lambda s: s["name"])]
    assert figures == pytest.approx([2.30, 0.85, 2.80, 1.12, 0.50, 0.59, 2.41], abs=0.05)
