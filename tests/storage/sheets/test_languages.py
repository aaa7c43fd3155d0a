"""A club's own headings need no question, and a file is read alike whichever language is current."""

import datetime
from typing import NamedTuple

import pytest
from msgspec import structs

from blindpour.languages import AVAILABLE, Language, speaking
from tests.storage.sheets.sheets import (
    EVENING,
    SAMPLES,
    by_sample,
    by_score,
    by_taster,
    question,
    read_one,
    scores,
)


class Words(NamedTuple):
    taster: str
    sample: str
    glass: str
    score: str
    note: str
    brought_by: str
    date: str
    price: str
    style: str
    origin: str
    category: str
    total: str
    mean: str
    rank: str
    parts: str
    day: str


CLUBS = {
    "German": "Verkoster,Bier,Glas,Punkte,Bemerkung,Mitgebracht von,Datum,Preis (€),Sorte,Herkunft,Kategorie,"
    "Summe,Durchschnitt,Platz,Farbe/Duft/Geschmack,14. März 2025",
    "French": "Dégustateur,Vin,Verre,Note sur 5,Commentaire,Apporté par,Date,Prix,Cépage,Pays d'origine,"
    "Catégorie,Total,Moyenne,Classement,Robe/Nez/Bouche,vendredi 14 mars 2025",
    "Spanish": "Catador,Muestra,Copa,Puntuación,Nota de cata,Traído por,Fecha,Precio,Variedad,Procedencia,"
    "Categoría,Suma,Promedio,Puesto,Vista/Nariz/Boca,14 de marzo del 2025",
    "Portuguese": "Degustador,Amostra,Taça,Nota,Observações,Quem trouxe,Data,Preço,Estilo,Origem,Categoria,"
    "Soma,Média,Colocação,Aparência/Aroma/Sabor,14 de março de 2025",
}
DETAILS = "Ola,4.20,Ale,Chile"


@pytest.fixture(params=CLUBS)
def w(request):
    return Words(*CLUBS[request.param].split(","))


def assert_details(tasting):
    assert scores(tasting) == EVENING
    details = {(one.brought_by, one.price, one.style, one.origin) for one in tasting.samples}
    assert details == {(("Ola",), 4.2, "Ale", "Chile")}


def long_sheet(w):
    header = [
        w.date,
        w.category,
        w.taster,
        w.sample,
        w.score,
        w.note,
        w.brought_by,
        w.price,
        w.style,
        w.origin,
    ]
    return by_score(",".join(header), f"{w.day},beer,{{taster}},{{sample}},{{score}},hm,{DETAILS}")


def test_a_row_a_score(w):
    tasting = read_one(long_sheet(w))
    assert_details(tasting)
    assert (tasting.date, tasting.category) == (datetime.date(2025, 3, 14), "beer")
    assert {score.note for score in tasting.scores} == {"hm"} and not tasting.sources.left_out


def test_a_row_a_sample(w):
    names = f"{w.glass},{w.sample},{w.brought_by},{w.price},{w.style},{w.origin}"
    header = f"{names},Ngozi,Tariq,Wren,{w.total},{w.mean},{w.rank}"
    assert_details(
        read_one(
            by_sample(header, f"{{n}},{{name}},{DETAILS},{{a}},{{b}},{{c}},{{total}},{{mean}},{{place}}")
        )
    )


def test_a_row_a_taster(w):
    sheet = by_taster(",".join([w.taster, *SAMPLES]), "{name},{a},{b},{c},{d}", f"{w.mean},4.2,2.2,3.8,2.2")
    assert scores(read_one(sheet)) == EVENING


def test_the_glass_may_be_all_that_names_a_sample(w):
    sheet = by_sample(f"{w.glass},Ngozi,Tariq,Wren", "{n},{a},{b},{c}")
    assert read_one(sheet).tasters == ["Ngozi", "Tariq", "Wren"]


def test_parts(w):
    parts = w.parts.split("/")
    tasting = read_one(
        f"{w.taster},{w.sample},{','.join(parts)},{w.total}\nYu,A,2,5,9,16\nYu,B,3,4,6,13\nBo,A,1,4,7,12\nBo,B,3,6,9,18"
    )
    assert [part.name for part in tasting.parts] == parts
    assert [one.score for one in tasting.scores] == [16, 13, 12, 18]


def test_a_column_for_each_sample_and_part(w):
    headings = [f"{sample} {part}" for sample in SAMPLES[:2] for part in (*w.parts.split("/"), w.total)]
    tasting = read_one(
        ",".join([w.taster, *headings]) + "\nYu,2,5,9,16,3,4,6,13\nBo,1,4,7,12,3,6,9,18\nWren,1,1,1,3,2,2,2,6"
    )
    assert scores(tasting)[:2] == [("Bo", "Blue Moon", 18), ("Bo", "Old Tom", 12)]


def test_a_column_of_ranks_is_known_as_one(w):
    sheet = f"{w.taster},{w.sample},{w.rank}\nYu,A,1\nYu,B,1\nYu,C,3"
    assert "look like ranks" in question(sheet).question


@pytest.mark.parametrize("language", AVAILABLE.values(), ids=AVAILABLE)
def test_what_is_stored_is_the_same_in_every_language(w, language):
    def stored(sheet, **choices):
        return structs.replace(read_one(sheet, **choices), sources=None, remarks=[])

    nameless = f"{w.sample},{w.score}\nA,4\nB,2.5"
    expected = stored(long_sheet(w)), stored(nameless, taster_column="none")
    with speaking(language):
        assert (stored(long_sheet(w)), stored(nameless, taster_column="none")) == expected


def test_a_catalogue_adds_its_own_headings(tmp_path):
    english = "taster, sample, glass, score, note, brought by, date, price, style, origin, category, total"
    (tmp_path / "tr.po").write_text(
        f'msgctxt "sheet headings"\nmsgid "{english}"\nmsgstr "hakem/kim, numune/bira, bardak, puan, yorum"'
    )
    sheet = by_score("14 Şubat 2025\nBira,Kim,Puan,Yorum", "{sample},{taster},{score},hm")
    assert question(sheet)
    with speaking(Language("tr", str(tmp_path / "tr.po"))):
        tasting = read_one(sheet)
    assert scores(tasting) == EVENING and tasting.scores[0].note == "hm"
    assert tasting.date == datetime.date(2025, 2, 14)
