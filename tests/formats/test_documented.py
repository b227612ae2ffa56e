"""The examples in docs/formats.md are read as it says."""

import re

from scorekeeper.formats.archive.loading import Archive
from tests.formats.files import places
from tests.server import ROOT

MANUAL = (ROOT / "docs" / "formats.md").read_text("utf-8")


def examples(language):
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_the_sheet_gives_the_result_shown():
    sheet, result, *grids = examples("csv")
    assert [places(each) for each in (sheet, *grids)] == [result] * 3


def test_the_archive_opens():
    (game,) = Archive(examples("json")[0].encode()).games()
    assert (game.sheet.names, game.sheet.total(1)) == (["Ann", "Bob"], 9)
