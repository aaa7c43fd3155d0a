"""One evening, kept in many ways, always gives the same scores."""

import pytest

from tests.storage.sheets.sheets import EVENING, by_sample, by_score, by_taster, read_one, scores

PEOPLE = "Ngozi,Tariq,Wren"
BEERS = "Old Tom,Blue Moon,Hoptimus,Nightfall"
ROW, ACROSS, LONG = "{name},{a},{b},{c}", "{name},{a},{b},{c},{d}", "{taster},{sample},{score}"

LONG_SHEETS = {
    "plain": by_score("taster,sample,score", LONG),
    "other order": by_score(" Rating , BEER NAME ,Judge", "{score}, {sample} ,{taster}"),
    "name is the taster": by_score("Name,Wine,Points (1-5)", LONG),
    "name is the sample": by_score("Judge,Name,Score /5", LONG),
    "German": by_score("Verkoster;Bier;Note", "{taster};{sample};{score}").replace(".", ","),
    "French": by_score("Dégustateur\tVin\tNote", "{taster}\t{sample}\t{score}"),
    "unknown sample word": by_score("Taster,Pickle,Mark", LONG),
    "unknown taster word": by_score("Friend,Beer,Score", LONG),
    "snake case": by_score("id,taster_name,sample_name,score_value", "{n}," + LONG),
    "ids and names": by_score("Taster ID,Taster,Beer,Score,ABV", "{n}," + LONG + ",5.{n}"),
    "pandas index": by_score(",taster,sample,score", "{n}," + LONG),
    "titles": by_score("Hop Club, spring\nHost:,Wren\n\n,,\ntaster,sample,score", LONG, "\nKept by Wren"),
    "comments": by_score("# scores, 1 to 5, halves\ntaster,sample,score", LONG + "\n"),
    "excel hint": by_score("sep=;\ntaster;sample;score", "{taster};{sample};{score}"),
    "offset": by_score(",,,,\n,,taster,sample,score,,", ",," + LONG + ",,"),
    "total row": by_score("taster,sample,score", LONG, "Total,,37\n,Average,3.08"),
    "mean rows": by_score("taster,sample,score", LONG, "Average,Old Tom,4.17\nAverage,Blue Moon,2.17"),
    "subtotals": by_score("taster,sample,score", LONG, "Ngozi Total,,11.5\nTariq Total,,12"),
    "means as a taster": by_score(
        "taster,sample,score", LONG, "All,Old Tom,4.17\nAll,Blue Moon,2.17\nAll,Hoptimus,3.83"
    ),
    "header repeated": by_score("taster,sample,score", LONG + "\ntaster,sample,score"),
    "blank scores": by_score("taster,sample,score", LONG, "Yu,Old Tom,n/a\nYu,Hoptimus,-\nYu,Nightfall,"),
    "out of five": by_score("taster,sample,score", LONG + "/5"),
    "attributes": by_score("Taster,Beer,Aroma,Taste,Rating", "{taster},{sample},3,{n},{score}"),
    "markdown": by_score("| taster | sample | score |\n|---|---|---|", "| {taster} | {sample} | {score} |"),
    "form": by_score(
        "Timestamp,What is your name?,Which beer are you rating?,How good was it?",
        "3/14/2026 20:{n:02}:00," + LONG,
    ),
}
GRIDS = {
    "samples down": by_sample(f"Beer,{PEOPLE}", ROW),
    "tasters down": by_taster(f"Taster,{BEERS}", ACROSS),
    "both in the corner": by_taster(f"Taster \\ Beer,{BEERS}", ACROSS),
    "band over the tasters": by_sample(f",Tasters,,\n,{PEOPLE}", ROW),
    "numbered": by_sample(f"#,Beer,{PEOPLE}", "{n}," + ROW),
    "number and name": by_sample(f"Sample,Name,{PEOPLE},Price", "{n}," + ROW + ",{n}.20"),
    "glass and name": by_sample(f"Glass,Name,{PEOPLE}", "{n}," + ROW),
    "unheaded index": by_sample(f",Beer,{PEOPLE}", "{n}," + ROW),
    "facts": by_sample(f"Name,Brewery,ABV (%),IBU,Price €,{PEOPLE}", "{name},X,4.{n},{n}0,{n},{a},{b},{c}"),
    "names on the right": by_sample(f"{PEOPLE},ABV,Beer,No.", "{a},{b},{c},5,{name},{n}"),
    "facts after": by_sample(f"Wine,{PEOPLE},Vintage,Alc.,Cost", ROW + ",201{n},13%,£{n}"),
    "brought by": by_sample(f"Beer,Brought by,{PEOPLE}", "{name},Wren,{a},{b},{c}"),
    "who and what": by_sample(f"Who,Beer,{PEOPLE}", "Wren," + ROW),
    "summaries": by_sample(
        f"Beer,{PEOPLE},Total,Avg.,Rank", ROW + ",{total},{mean:.1f},{n}", "Mean,3,3,3,9,3,"
    ),
    "summary first": by_sample(f"Bier,Ø,{PEOPLE}", "{name},{mean:.2f},{a},{b},{c}"),
    "summary called score": by_sample(f"Beer,{PEOPLE},Score", ROW + ",{mean:.1f}"),
    "summary called overall": by_sample(f"Beer,{PEOPLE},Overall", ROW + ",{total}"),
    "summary in Turkish": by_sample(f"Beer,{PEOPLE},Ortalama", ROW + ",{mean:.2f}"),
    "summary without a name": by_sample(f"Beer,{PEOPLE},", ROW + ",{mean}", ",2.875,3,3.375,3.08"),
    "summary row in Turkish": by_taster(f"Taster,{BEERS}", ACROSS, "Ortalama,4.17,2.17,3.83,2.17"),
    "total beside the names": by_sample(f"No,Beer,{PEOPLE}", "{n}," + ROW, "Total,,11.5,12,13.5"),
    "min and max": by_taster(f"Taster,{BEERS}", ACROSS, "Min,3.5,1.5,3,1\nMax,5,3,4.5,3\nn,3,3,3,3"),
    "errors in a summary": by_sample(f"Beer,{PEOPLE},Yu,Average", ROW + ",,#DIV/0!"),
    "fact rows": by_taster(f",{BEERS}\nStyle,Ale,Wit,IPA,Mild\nABV,4,5,4.5,3", ACROSS, "Price,2,3,4,12"),
    "rows of words on top": by_taster(f"Taster,{BEERS}\nNotes,,,,\nABV,4,5,4,3\nStyle,a,b,c,d", ACROSS),
    "units": by_sample(f"Beer,Dose (g),{PEOPLE}\n,g,-,-,-", "{name},{n},{a},{b},{c}"),
    "count row": by_sample(f"Beer,{PEOPLE}", ROW, "Beers tasted,4,4,4"),
    "turned over": by_taster(f"Beer,{BEERS}\nABV,4,5,4.5,3\nPrice,1,2.20,3,4", ACROSS),
    "glasses over names": by_taster(f"Glass,1,2,3,4\nBeer,{BEERS}", ACROSS),
    "footnotes": by_sample(f"Beer,{PEOPLE}", ROW, "Scores are out of five\n\nNext time:,stouts"),
    "row of words": by_sample(f"Beer,{PEOPLE}", ROW, "Favourite,Hoptimus,Old Tom,Old Tom"),
    "details on top": by_sample(f"Date,2025-03-14\nHost,Wren\n\nBeer,{PEOPLE}", ROW),
    "suffixes": by_sample("Beer,Ngozi's score,Tariq's score,Wren's score", ROW),
    "notes between": by_sample("Beer,Ngozi,Notes,Tariq,Notes,Wren,Notes", "{name},{a},ok,{b},,{c},hm"),
    "two header rows": by_sample(
        ",Ngozi,,Tariq,,Wren,\nBeer,Score,Notes,Score,Notes,Score,Notes", "{name},{a},ok,{b},,{c},hm"
    ),
    "two header rows and an average": by_sample(
        ",Ngozi,,Tariq,,Wren,,\nBeer,Score,Notes,Score,Notes,Score,Notes,Average",
        "{name},{a},ok,{b},,{c},hm,{mean}",
    ),
    "ranking beneath": by_sample(f"Beer,{PEOPLE}", ROW, "\nResults\nRank,Beer,Average\n1,Old Tom,4.2"),
    "form grid": by_taster(
        "Timestamp,Email Address,Name," + ",".join(f"Rate each beer [{b}]" for b in BEERS.split(",")),
        "2026/03/14 8:0{n}:00 PM GMT+1,{n}@example.org," + ACROSS,
    ),
    "form questions": by_taster(
        "ID,Start time,Completion time,Email,Name,"
        + ",".join(f"How would you rate {b}? (1-5)" for b in BEERS.split(","))
        + ",Which was your favourite?",
        "{n},3/14/26 20:00,3/14/26 20:05,anonymous," + ACROSS + ",Old Tom",
    ),
    "scores beside ranks": by_taster(
        "Your name," + ",".join(f"{b} - Rank,{b} - Score" for b in BEERS.split(",")),
        "{name},1,{a},2,{b},3,{c},4,{d}",
    ),
    "ages": by_taster(f"Taster,Age,{BEERS}", "{name},3{n},{a},{b},{c},{d}"),
}


@pytest.mark.parametrize("layout", LONG_SHEETS)
def test_a_row_a_score(layout):
    tasting = read_one(LONG_SHEETS[layout])
    assert scores(tasting) == EVENING
    assert len(tasting.samples) == 4


@pytest.mark.parametrize("layout", GRIDS)
def test_a_grid(layout):
    tasting = read_one(GRIDS[layout])
    assert scores(tasting) == EVENING
    assert len(tasting.samples) == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(("separator", "newline"), [(";", "\r\n"), ("\t", "\r"), (",", "\n")])
def test_encodings_and_separators(encoding, separator, newline):
    rows = ["Bier|Åsa|Jürgen", 'Weißbier|"2,5"|3', "Kölsch|4|3½"]
    tasting = read_one(newline.join(rows).replace("|", separator).encode(encoding))
    assert scores(tasting) == [
        ("Jürgen", "Kölsch", 3.5),
        ("Jürgen", "Weißbier", 3),
        ("Åsa", "Kölsch", 4),
        ("Åsa", "Weißbier", 2.5),
    ]


@pytest.mark.parametrize("name", ["Kölsch 👩‍🔬 ✅", "Taë Lôfô-Naçnônü", "\x1b[32mKölsch"])
def test_utf8_is_never_taken_for_another_encoding(name):
    assert scores(read_one(f"taster,sample,score\nÅsa,{name},4")) == [("Åsa", name, 4)]


def test_a_guessed_encoding_is_mentioned_and_can_be_chosen():
    data = "taster;sample;score\nPaweł;Żywiec;4".encode("cp1250")
    assert "If names look wrong" in read_one(data).remarks[0]
    assert scores(read_one(data, encoding="cp1250")) == [("Paweł", "Żywiec", 4)]


def test_a_name_written_once_stands_for_the_rows_under_it():
    tasting = read_one("taster,sample,score\nYu,A,1\n,B,2\n,C,3\nWren,A,4\n,B,5\n,C,2")
    assert [score.taster for score in tasting.scores] == ["Yu"] * 3 + ["Wren"] * 3


@pytest.mark.parametrize(
    ("sheet", "tasters"),
    [
        (",Alice,Bob,Wren\nOld Tom,1,2,4\nNightfall,3,5,4", ["Alice", "Bob", "Wren"]),
        ("Name,Hazy IPA,Dry Stout\nYu,1,2\nWren,3,5", ["Yu", "Wren"]),
        (",Wine 1,Wine 2\nYu,1,2\nWren,3,5", ["Yu", "Wren"]),
        ("Beer,Hazy IPA,Dry Stout\nYu,1,2\nWren,3,5", ["Yu", "Wren"]),
        ("Taster,1,2,3\nYu,1,2,4\nWren,3,5,2", ["Yu", "Wren"]),
        ("Glass,Yu,Wren\n1,4,2\n2,3,5\n3,1,1", ["Yu", "Wren"]),
        ("Judge 1,Judge 2,Judge 3\nOld Tom,1,2,4\nNightfall,3,5,4", ["Judge 1", "Judge 2", "Judge 3"]),
        ("Beer,Mark,Art,Max\nA,1,2,4\nB,3,5,4\nC,4,2,2", ["Mark", "Art", "Max"]),
        ("Beer,JB,PH,SD,ML\nA,1,2,4,3\nB,3,5,4,1\nC,4,2,2,5", ["JB", "PH", "SD", "ML"]),
        ("Beer,Yu,Wren,Tariq\nA,4,4,4\nB,2,2,2\nC,3,3,3\nD,5,5,5", ["Yu", "Wren", "Tariq"]),
        ("Beer,Yu,Wren,Yu\nA,4,1,2\nB,2,2,5", ["Yu", "Wren", "Yu (2)"]),
        ("Wine,Judge A,Judge B\nA,4,1\nB,2,3", ["Judge A", "Judge B"]),
        ("Host,Beer,Yu,Bo\nYu,A,4,1\nYu,B,2,3", ["Yu", "Bo"]),
        ("Taster,Pils,Stout\nHost,4,2\nYu,2,5\nCook,3,3", ["Host", "Yu", "Cook"]),
        ("Our club\nBeer,Yu,Bo,Yu,Bo\nA,4,3,5,2\nB,2,3,1,4", ["Yu", "Bo", "Yu (2)", "Bo (2)"]),
        ("Beer,Yu,Bo,Ola,,Guest,Zoe\nA,1,4,3,,2,3\nB,2,5,3,,4,4", ["Yu", "Bo", "Ola", "Guest", "Zoe"]),
        ("Beer,Yu\nA,4\nB,2", ["Yu"]),
        ("Timestamp,A,B\n2026-01-01 20:00,4,2\n2026-01-01 20:01,3,2", ["Response 1", "Response 2"]),
    ],
)
def test_who_the_tasters_are(sheet, tasters):
    assert read_one(sheet).tasters == tasters


def test_samples_named_like_headings_stay_samples():
    names = ["Total Eclipse", "Mean Old Tom", "Coffee", "Sugar", "Vintage", "Spread"]
    rows = [f"{name},{1 + at % 5},{5 - at % 3},{2 + at % 2}" for at, name in enumerate(names)]
    tasting = read_one("\n".join(["Sample,Yu,Wren,Tariq", *rows]))
    assert [sample.name for sample in tasting.samples] == names
