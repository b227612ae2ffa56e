"""The picture and the text of a night and of a game, with and without a share sheet."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from scorekeeper.game.faces import CREATURES
from tests.browser.checks import expect_accessible
from tests.browser.phones import button, hit, press
from tests.browser.scenes import CHAMPIONS, LONG_CLUB, four_champions
from tests.clients import Club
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

# Notes each line that is painted, unless it is squeezed or too small for a phone's chat.
LEGIBLE_LINES = """() => {
    const brush = CanvasRenderingContext2D.prototype, { fillText } = brush;
    window.lines = [];
    brush.fillText = function (text, x, y, width) {
        const size = parseFloat(this.font.match(/[\\d.]+px/));
        if (size >= 42 && this.measureText(text).width <= width) lines.push(text);
        fillText.call(this, text, x, y, width);
    };
}"""


@pytest.fixture
def night(phones, club):
    """The podium of a night that has ended, with the first name on two wins."""
    for names in (NAMES, NAMES, NAMES[1:] + NAMES[:1]):
        club.play(G, names)
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    page = phones.new(f"/join/{club.key}", size=(375, 553))
    page.goto(f"/clubs/{club.id}/")
    return page


def copy_as_text(page):
    hit(page.get_by_role("link", name="Tonight’s wins"))
    press(page, "Copy as text")


def download(page):
    press(page, "Share the picture")
    with page.expect_download() as saved:
        hit(page.get_by_role("link", name="Download"))
    return Image.open(io.BytesIO(saved.value.path().read_bytes()))


def test_plain_http_offers_a_picture_with_the_podium_on_it(night):
    picture = download(night)
    assert (picture.format, picture.width) == ("PNG", 1080)
    pixels = {colour[:3]: count for count, colour in picture.getcolors(1 << 24)}
    first, second = pixels[0xFF, 0xC8, 0x57], pixels[0x6F, 0xE0, 0xDA]
    assert first > second > 50_000
    expect(button(night, "Close")).to_be_in_viewport(ratio=1)
    expect_accessible(night)
    press(night, "Close")
    expect(night.get_by_role("dialog")).to_have_count(0)


def test_the_picture_has_four_champions_and_a_long_club_name_in_large_type(phones, server):
    club = Club(server, name=LONG_CLUB)
    four_champions(club)
    page = phones.new(f"/join/{club.key}")
    page.goto(f"/clubs/{club.id}/nights/tonight")
    page.evaluate(LEGIBLE_LINES)
    download(page)
    lines = page.evaluate("lines")
    assert len(set(lines) & set(CREATURES)) == 4
    words = [line for line in lines if line not in (*CREATURES, "👑")]
    said = re.sub("[\u2068\u2069]", "", " ".join(words))
    names = f"{', '.join(CHAMPIONS[:3])} and {CHAMPIONS[3]}"
    assert f"{LONG_CLUB} {names} share the night {names} 1" in said


def test_plain_http_offers_the_text_selected(night):
    copy_as_text(night)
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
        f"Closest escape: {NAMES[0]}, \u2068{NAMES[1]}\u2069, Dee and {NAMES[2]}, by 14 points",
        "Shark’s favourite: Dee, first out 2 times",
    ]
    assert box.evaluate("box => box.selectionEnd - box.selectionStart == box.value.length")


def test_the_share_sheet_and_the_clipboard_are_used_where_they_exist(night, club):
    night.evaluate(f"() => {{ {SHEET_AND_CLIPBOARD} }}")
    press(night, "Share the picture")
    date = club.ok("GET", "/nights/tonight")["date"]
    expect(night.locator(":root")).to_have_js_property(
        "ownerDocument.defaultView.taken", [["files"], f"shark-attack-{date}.png", "image/png"]
    )
    expect(night.get_by_role("dialog")).to_have_count(0)

    copy_as_text(night)
    expect(night.get_by_role("dialog")).to_contain_text("Copied")
    assert f"{NAMES[0]} takes the night" in night.evaluate("taken")
    press(night, "Close")

    press(night, "Back to my table")
    night.evaluate("window.refusal = 'NotAllowedError'")
    assert download(night).format == "PNG"


def test_a_game_is_shared_in_the_order_of_places(phones, club):
    game = club.play(G)
    page = phones.new(f"/join/{club.key}", locale="ru")
    page.goto(f"/games/{game['id']}/sheet")
    press(page, "Скопировать текстом")
    assert page.get_by_role("textbox").input_value().splitlines()[1:] == [
        "Побеждает Ann",
        "",
        "1. Ann: 39 очков",
        "2. Bob: 53 очка",
        "3. Cy: 49 очков",
        "4. Dee: 30 очков",
    ]
