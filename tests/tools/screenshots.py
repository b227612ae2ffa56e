"""`python -m tests.tools.screenshots` remakes the pictures in docs/."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.phones import Phones, launch
from tests.browser.scenes import pad, tv
from tests.clients import Club
from tests.server import ROOT, Server

GAP = 40


def side_by_side(walk, wanted, name):
    shots = [Image.open(io.BytesIO(page.screenshot())) for scene, page in walk if scene in wanted]
    width, height = shots[0].size
    strip = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for number, shot in enumerate(shots):
        strip.paste(shot, (number * (width + GAP), 0))
    strip.save(ROOT / "docs" / name, quality=88)


with (
    tempfile.TemporaryDirectory() as folder,
    Server(Path(folder, "data")) as server,
    sync_playwright() as playwright,
    Phones(launch(playwright), server) as phones,
):
    walk = pad.walk(phones, Club(server), device_scale_factor=2, reduced_motion="reduce")
    side_by_side(walk, ("home", "playing", "result", "win"), "phones.webp")
    side_by_side(tv.walk(phones, Club(server), reduced_motion="reduce"), ("tv-final",), "tv.webp")
