"""No browser here is as old as a television's, so the TV's own style sheets are read instead."""

import re
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[4] / "static/css/night"
SHEETS = [*FOLDER.glob("tv*.css"), FOLDER / "big_table.css", FOLDER / "night_panel.css"]
# `grid-gap` is old enough, and says that the box is no flex box.
TOO_NEW = r"\b(?:min|max|clamp)\(|^\s*(?:gap|row-gap|column-gap|inset|aspect-ratio):|:is\(|:where\("


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_the_tvs_styles_need_nothing_newer_than_chromium_76(sheet):
    styles = re.sub(r"/\*.*?\*/", "", sheet.read_text(encoding="utf-8"), flags=re.DOTALL)
    assert re.findall(TOO_NEW, styles, flags=re.MULTILINE) == []
