"""`/import` of sheets that the reader doubts, or does not read."""

from tests.bot.history.club import upload
from tests.storage.sheets.sheets import workbook


async def test_a_round_that_is_each_tasters_own_order_splits_nothing_unasked(sim, manager):
    sheet = "Taster,Round,Beer,Score\nYu,1,Orval,5\nYu,2,Kwak,2\nBo,1,Kwak,3\nBo,2,Orval,4\n"
    assert "Is it all one tasting?" in (await upload(manager, sheet)).text
    assert "1 tasting · 4 scores" in (await manager.pick("One tasting")).text
    await upload(manager, sheet)
    assert "split into 2 tastings by “Round”" in (await manager.pick("A tasting for each “Round”")).text


async def test_a_layout_that_is_not_read_is_named(sim, manager):
    refused = await upload(manager, "Name,Beer 1,Score 1,Beer 2,Score 2\nAnn,P,4,Q,3\nBob,Q,2,R,5\n")
    assert "Each row seems to hold several scores" in refused.text and "Rearrange it" in refused.text


async def test_each_tab_can_be_answered_for(sim, manager):
    data = workbook(
        May=[["", "Ngozi", "Tariq"], ["Orval", 4, 3], ["Kwak", 2, 3]],
        June=[["", "Leffe", "Duvel"], ["Yu", 4, 3], ["Priya", 2, 1]],
    )
    await upload(manager, data, "club.xlsx")
    await manager.pick("Only in this table: The columns are tasters (Ngozi, Tariq)")
    preview = await manager.pick("The rows are tasters (Yu, Priya)")
    assert "Ngozi, Tariq, Yu and Priya" in preview.text


async def test_every_column_that_was_taken_for_a_taster_is_named(sim, manager):
    names = "Ngozi,Tariq,Wren,Priya,Oskar,Kenji,Legs,Ilse,Mateus,Aoife,Radek,Yu"
    preview = await upload(manager, f"Beer,{names}\nOrval{',4,5,3' * 4}\nKwak{',2,4,4,3' * 3}")
    assert names.replace(",Yu", " and Yu").replace(",", ", ") in preview.text
