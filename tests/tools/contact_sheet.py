"""`python -m tests.tools.contact_sheet FOLDER [WALK ...]` draws every screen at every size.

The walks are the modules of tests/browser/scenes. Each screen has a row for each theme.
"""

import argparse
import io
import tempfile
from importlib import import_module
from itertools import islice
from pathlib import Path
from pkgutil import iter_modules

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.browser import scenes
from tests.browser.phones import Phones, launch
from tests.clients import Club
from tests.server import Server

SIZES = ((375, 553), (740, 340), (820, 1180), (1180, 720), (1280, 720))
NAMES = {
    "short": scenes.SHORT_NAMES,
    "long": [
        *("Maximiliana", "Bartholomäus", "Анастасия", "Christopher"),
        *("Alexandra K", "Alexandra M", "Jean-Baptiste", "Wilhelmina"),
    ],
}
ROW_HEIGHT, GAP, ROWS_ON_A_SHEET = 340, 14, 6


def shots(page, theme):
    size = page.viewport_size
    page.emulate_media(color_scheme=theme)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        shot = Image.open(io.BytesIO(page.screenshot(type="jpeg", quality=90)))
        # A phone on its side would fill the row.
        shot.thumbnail((width if height > ROW_HEIGHT else 480, ROW_HEIGHT))
        yield shot
    page.set_viewport_size(size)


def save_sheet(rows, path):
    width = sum(shot.width + GAP for shot in rows[0][1])
    sheet = Image.new("RGB", (width, len(rows) * (ROW_HEIGHT + GAP)), "gray")
    for number, (label, row) in enumerate(rows):
        left, top = 0, number * (ROW_HEIGHT + GAP)
        ImageDraw.Draw(sheet).text((2, top + 1), label, "white")
        for shot in row:
            sheet.paste(shot, (left, top + GAP))
            left += shot.width + GAP
    sheet.save(path)
    print(path, *(label for label, _ in rows))


def main():
    walks = [module.name for module in iter_modules(scenes.__path__)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("walks", nargs="*", default=walks)
    parser.add_argument("--only", nargs="+", metavar="SCENE")
    parser.add_argument("--themes", nargs="+", default=["dark", "light"])
    parser.add_argument("--names", choices=NAMES, default="long")
    parser.add_argument("--language", default="en-US")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    options = {"locale": asked.language, "reduced_motion": "reduce"}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for name in asked.walks:
            walk = import_module(f"{scenes.__name__}.{name}").walk
            with Phones(browser, server) as phones:
                rows = (
                    (scene, list(shots(page, theme)))
                    for scene, page in walk(phones, Club(server), NAMES[asked.names], **options)
                    if not asked.only or scene in asked.only
                    for theme in asked.themes
                )
                sheets = iter(lambda rows=rows: list(islice(rows, ROWS_ON_A_SHEET)), [])
                for number, sheet in enumerate(sheets, 1):
                    save_sheet(sheet, asked.folder / f"{name}-{number}.png")


main()
