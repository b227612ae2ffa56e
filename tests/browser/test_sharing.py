"""The picture and the text of a night and of a game, with and without a share sheet."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.checks import expect_accessible
from tests.browser.phones import button
from tests.table import G

NAMES = ["Maximiliana Wolfeschlegelstein-Hausen", "سارة العلي", "Бабушка 🦈", "Dee"]
# Headless Chromium has no share sheet, and plain HTTP no clipboard.
SHEET_AND_CLIPBOARD = """
    navigator.canShare = () => true;
    navigator.share = async (data) => {
        if (window.refusal) throw new DOMException("", window.refusal);
        window.taken = [Object.keys(data), data.files[0].name, data.files[0].type];
    };
    navigator.clipboard = { writeText: async (text) => (window.taken = text) };
"""


@pytest.fixture
def night(phones, club):
    """The page of a night that has ended, with the first name on two wins."""
    for names in (NAMES, NAMES, NAMES[1:] + NAMES[:1]):
        club.play(G, names)
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    page = phones.new(f"/join/{club.key}", size=(375, 553))
    page.goto(f"/clubs/{club.id}/nights/tonight")
    return page


def download(page):
    button(page, "Share the picture").click()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download").click()
    return Image.open(io.BytesIO(saved.value.path().read_bytes()))


def test_plain_http_offers_a_picture_with_the_podium_on_it(night):
    picture = download(night)
    assert (picture.format, picture.width) == ("PNG", 1080)
    pixels = {colour[:3]: count for count, colour in picture.getcolors(1 << 24)}
    first, second = pixels[0xFF, 0xC8, 0x57], pixels[0x6F, 0xE0, 0xDA]
    assert first > second > 50_000
    expect(button(night, "Close")).to_be_in_viewport(ratio=1)
    expect_accessible(night)
    button(night, "Close").click()
    expect(night.get_by_role("dialog")).to_have_count(0)


def test_plain_http_offers_the_text_selected(night):
    button(night, "Copy as text").click()
    box = night.get_by_role("textbox", name="Copy this text")
    lines = box.input_value().splitlines()
    assert lines[0].endswith("· 3 games")
    assert lines[1:] == [
        f"{NAMES[0]} takes the night",
        "",
        f"1. {NAMES[0]}: 2 wins",
        f"2. \u2068{NAMES[1]}\u2069: 1 win",
        "3. Dee: 0 wins",
        f"3. {NAMES[2]}: 0 wins",
        "",
        f"Best hand: {NAMES[0]} and \u2068{NAMES[1]}\u2069, 9 points",
        f"Closest escape: {NAMES[0]}, \u2068{NAMES[1]}\u2069 and 2 more, by 14",
        "Shark’s favourite: Dee, first out 2 times",
    ]
    assert box.evaluate("box => box.selectionEnd - box.selectionStart == box.value.length")


def test_the_share_sheet_and_the_clipboard_are_used_where_they_exist(night, club):
    night.evaluate(f"() => {{ {SHEET_AND_CLIPBOARD} }}")
    button(night, "Share the picture").click()
    date = club.ok("GET", "/nights/tonight")["date"]
    expect(night.locator(":root")).to_have_js_property(
        "ownerDocument.defaultView.taken", [["files"], f"shark-attack-{date}.png", "image/png"]
    )
    expect(night.get_by_role("dialog")).to_have_count(0)

    button(night, "Copy as text").click()
    expect(night.get_by_role("dialog")).to_contain_text("Copied")
    assert f"{NAMES[0]} takes the night" in night.evaluate("taken")
    button(night, "Close").click()

    night.evaluate("window.refusal = 'NotAllowedError'")
    assert download(night).format == "PNG"


def test_a_game_is_shared_in_the_order_of_places(phones, club):
    game = club.play(G)
    page = phones.new(f"/join/{club.key}", locale="ru")
    page.goto(f"/games/{game['id']}/sheet")
    button(page, "Скопировать текстом").click()
    assert page.get_by_role("textbox").input_value().splitlines()[1:] == [
        "Побеждает Ann",
        "",
        "1. Ann: 39 очков",
        "2. Bob: 53 очка",
        "3. Cy: 49 очков",
        "4. Dee: 30 очков",
    ]
