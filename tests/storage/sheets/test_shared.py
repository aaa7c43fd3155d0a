"""Real and hard sheets are read right, or asked about with the right answer on offer."""

import csv
import io
import json
from pathlib import Path
from statistics import fmean

import pytest

from blindpour.storage.sheets import Ambiguous
from tests.storage.sheets.sheets import answers, outcomes, question, read, read_one, refusal, scores

SHARED = Path(__file__).parents[4] / "shared"
pytestmark = pytest.mark.skipif(not SHARED.exists(), reason="the real sheets are not beside this checkout")


def expectations(folder):
    for name, expected in json.loads((SHARED / folder / "expected.json").read_text("utf-8")).items():
        yield name, (SHARED / folder / name).read_bytes(), expected


def figures(tasting):
    given = {}
    for _, sample, score in scores(tasting):
        given.setdefault(sample, []).append(score)
    means = {sample: round(fmean(own), 4) for sample, own in given.items()}
    return {
        "tasters": len(tasting.tasters),
        "samples": len(means),
        "scores": len(tasting.scores),
        "means": means,
    }


def test_ordinary_sheets_need_no_question():
    for name, data, expected in expectations("sheets"):
        found = figures(read_one(data))
        assert all(found[count] == expected[count] for count in ("tasters", "samples", "scores")), name
        assert found["means"][expected["top_by_mean"]] == pytest.approx(expected["top_mean"], abs=1e-3), name


def test_harder_sheets():
    for name, data, expected in expectations("sheets/harder"):
        if expected.get("must_ask"):
            assert question(data), name
            continue
        results = (
            list(map(figures, tastings)) for tastings in outcomes(data, 3 * expected.get("may_ask", 0))
        )
        assert expected["tastings"] in results, name


def test_odd_sheets_are_read_right_or_refused_at_once():
    for name, data, expected in expectations("odd-sheets"):
        if expected.get("may_refuse"):
            assert "Rearrange it" in refusal(data), name
            continue
        assert question(data), name
        results = [figures(found[0]) for found in outcomes(data, 2) if len(found) == 1]
        best = 5 - expected["best_mean"] if "must_ask" in expected else expected["best_mean"]  # 1st of 4 is 4
        wanted = (expected["tasters"], expected["samples"], expected["scores"], pytest.approx(best))
        found = [
            (one["tasters"], one["samples"], one["scores"], one["means"].get("Harbour")) for one in results
        ]
        assert wanted in found, name


def outcome(data):
    try:
        return [scores(tasting) for tasting in read(data, dates="skip")]
    except Ambiguous as asked:
        return list(answers(asked))


@pytest.mark.parametrize(("separator", "encoding"), [(";", "utf-8-sig"), ("\t", "utf-16"), ("|", "utf-8")])
def test_another_separator_encoding_and_title_change_nothing(separator, encoding):
    for path in sorted((SHARED / "sheets").rglob("*.?sv")):
        text = path.read_text(encoding="utf-8-sig")
        rows = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=text.partition("\n")[0].count))
        resaved = io.StringIO()
        csv.writer(resaved, delimiter=separator).writerows([["Our club"], [], *rows])
        assert outcome(resaved.getvalue().encode(encoding)) == outcome(path.read_bytes()), path.name


def test_panels_however_they_are_saved():
    for path in sorted((SHARED / "panels").glob("*.csv")):
        rows = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8"))))
        resaved = io.StringIO()
        csv.writer(resaved, delimiter=";").writerows([["Our club"], [], *rows])
        for data in (path.read_bytes(), resaved.getvalue().encode("utf-16")):
            found = sorted(score for tasting in read(data) for _, _, score in scores(tasting))
            assert found == sorted(float(row[-1]) for row in rows[1:]), path.name
