"""`python -m tests.tools.screenshots` remakes the pictures in docs/."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.phones import Phones, launch
from tests.browser.scenes import SHORT_NAMES, lobby, pad, pages, results, tv
from tests.clients import Browser, Club
from tests.server import ROOT, Server

GAP = 40
PHONES = (
    (pages, "home-four"),
    (lobby, "arrived"),
    (pad, "playing"),
    (results, "result"),
    (results, "win"),
)


def shot(phones, club, scenes, wanted, **options):
    # So that each has the same face in every picture.
    for name in SHORT_NAMES[:4]:
        Browser(club.transport, club.key).post(f"/clubs/{club.id}/roster", {"name": name})
    walk = scenes.walk(phones, club, SHORT_NAMES, reduced_motion="reduce", **options)
    page = next(page for scene, page in walk if scene == wanted)
    return Image.open(io.BytesIO(page.screenshot()))


def side_by_side(shots, name):
    width, height = shots[0].size
    strip = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    for number, each in enumerate(shots):
        strip.paste(each, (number * (width + GAP), 0))
    strip.save(ROOT / "docs" / name, quality=88)


with (
    tempfile.TemporaryDirectory() as folder,
    Server(Path(folder, "data")) as server,
    sync_playwright() as playwright,
    Phones(launch(playwright), server) as phones,
):
    shots = [shot(phones, Club(server), *each, device_scale_factor=2) for each in PHONES]
    side_by_side(shots, "phones.webp")
    side_by_side([shot(phones, Club(server), tv, "tv-final")], "tv.webp")
