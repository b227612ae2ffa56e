"""What fits on the screen."""

import pytest
from playwright.sync_api import expect

from scorekeeper.languages import LANGUAGES
from tests.browser.checks import boxes, expect_on_screen
from tests.browser.phones import SMALLEST, expect_mode, hit, wait_for_script
from tests.browser.scenes import CHAMPIONS, EIGHT, tap_codes
from tests.table import G1, G2, NAMES

CORNERS = ".tile .card"
# The least side of a card's key on each screen, with four players and with eight.
KEY_SIDES = {SMALLEST: (36, 30), (393, 659): (40, 36), (667, 331): (33, 33), (1280, 720): (60, 60)}


def smallest_side(page, selector):
    return min(min(box["width"], box["height"]) for box in boxes(page, selector))


def each_screen(phone):
    for width, height in KEY_SIDES:
        phone.set_viewport_size({"width": width, "height": height})
        yield width, height


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_the_seats_and_all_keys_are_in_view(phones, club, locale):
    games = [club.play(), club.play(G1), club.play(G2, deal="finalists"), club.play(EIGHT, NAMES)]
    phone = phones.new(f"/join/{club.key}", locale=locale)
    for game in games:
        phone.goto(f"/games/{game['id']}")
        expect(phone.locator(CORNERS)).to_have_count(52)
        for size in each_screen(phone):
            with_four, with_eight = KEY_SIDES[size]
            least = with_eight if len(game["players"]) == 8 else with_four
            assert smallest_side(phone, CORNERS) >= least, size
            assert smallest_side(phone, ".rank") >= 36, size
            expect_on_screen(phone, ".keys button, .seat, .undo", size)
    hit(phone.locator("#big"))
    for size in each_screen(phone):
        assert len(boxes(phone, ".keys [data-card]")) == 13, size
        assert smallest_side(phone, ".keys button") >= 60, size


def each_language(phone):
    for code in LANGUAGES:
        with phone.expect_navigation():
            phone.locator(f".languages [lang={code}]").dispatch_event("click")
        expect(phone.locator("html")).to_have_attribute("lang", code)
        wait_for_script(phone)
        yield code


def forget_unsaved_hands(phones, phone):
    """Or the phone would stay with their game."""
    phone.goto("about:blank")
    kept = {"origin": phones.origin, "storageTypes": "local_storage,indexeddb"}
    phone.context.new_cdp_session(phone).send("Storage.clearDataForOrigin", kept)


@pytest.mark.parametrize("locale", LANGUAGES)
def test_a_refusal_moves_no_key(phones, club, locale):
    refused = {
        "KC 5S 6D": club.play(G2),
        "2 8 9": club.play("2 2 3 | 2 4 5 | 2 6 7"),
        "2S 8H 9H": club.play(EIGHT, NAMES),
    }
    phone = phones.new(f"/join/{club.key}", locale=locale)
    for hand, game in refused.items():
        forget_unsaved_hands(phones, phone)
        phone.goto(f"/games/{game['id']}")
        expect(phone.locator(".keys")).to_be_visible()
        before = boxes(phone, ".keys button")
        # The wrong card comes first, and tapping it again brings the second refusal.
        for keys in (hand, hand.split()[0]):
            tap_codes(phone, keys)
            expect(phone.get_by_role("alert")).to_be_in_viewport(ratio=1)
            assert boxes(phone, ".keys button") == before, hand
            expect_on_screen(phone, ".keys button, .seat", hand)
            (notice,) = boxes(phone, "#notice")
            for part in boxes(phone, "#notice p, #notice button"):
                assert notice["top"] <= part["top"] < part["bottom"] <= notice["bottom"], hand


@pytest.mark.parametrize("locale", LANGUAGES)
def test_a_correction_among_eight_says_what_to_tap_and_moves_no_key(phones, club, locale):
    phone = phones.at(club, club.play(EIGHT, NAMES), locale=locale)
    before = boxes(phone, ".keys button")
    hit(phone.locator("#seat-1"))
    expect_mode(phone, "correcting")
    expect(phone.locator("#guide")).to_be_in_viewport(ratio=1)
    assert boxes(phone, ".keys button") == before


@pytest.mark.parametrize("players", [4, 8])
def test_cancel_for_a_seat_with_its_own_phone_moves_no_key(phones, club, players):
    game = club.play(players=NAMES[:players])
    phones.of(NAMES[1], club, game)
    phone = phones.at(club, game, locale="ru")
    for size in each_screen(phone):
        hit(phone.locator("#seat-1"))
        before = boxes(phone, ".keys button")
        hit(phone.locator("#seat-2"))
        expect(phone.locator(".answers button")).to_be_in_viewport(ratio=1)
        assert boxes(phone, ".keys button") == before, size
        expect_on_screen(phone, ".seat, .tray, .keys", size)


def test_a_tie_of_four_among_eight_has_all_its_buttons_in_view(phones, club):
    names = [*NAMES[:4], "Bartholomäus", "Анастасия", "Christopher", "Maximiliane"]
    phone = phones.at(club, club.play("2 3 4 | 2 3 5 | 2 3 6 | 2 3 7" + " | K Q J" * 4, names))
    for language in each_language(phone):
        expect(phone.locator(".actions .own")).to_have_count(4)
        expect(phone.locator(".undo")).to_be_in_viewport(ratio=1)
        expect_on_screen(phone, ".actions button", language)


@pytest.mark.parametrize("players", [4, 8])
def test_no_name_on_a_seat_is_cut_and_the_screen_never_scrolls(phones, club, players):
    names = [*CHAMPIONS, "Alexandra K", "Alexandra M", "Jean-Baptiste", "Wilhelmina"]
    phone = phones.at(club, club.play(players=names[:players]))
    cut = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"
    for width, height in (SMALLEST, (740, 340), (820, 1180), (1180, 720), (1280, 720)):
        phone.set_viewport_size({"width": width, "height": height})
        assert phone.eval_on_selector_all(".seat .name span", cut) == [], width
        expect_on_screen(phone, ".seat, .tray, .keys", width)


@pytest.mark.parametrize("locale", LANGUAGES)
def test_typed_hands_have_save_in_view(phones, club, locale):
    game = club.play(G2)
    phone = phones.at(club, game, locale=locale)
    phone.goto(f"/games/{game['id']}/hands")
    expect_on_screen(phone, ".primary")


def test_a_name_on_a_button_stays_in_its_sentence(phones, club):
    phone = phones.at(club, club.play())
    said = phone.evaluate(
        """async () => {
            const entry = document.querySelector("script[src$='live.js']").src;
            const { h, patch } = await import(new URL("../lib/dom.js", entry));
            const place = document.body.appendChild(document.createElement("div"));
            patch(place, [h("button", {}, "Start without \\u2068Ann\\u2069")]);
            return place.innerText;
        }"""
    )
    assert said == "Start without Ann"


def test_two_alexandras_among_eight_can_be_told_apart(phones, club):
    phone = phones.at(club, club.play(players=["Alexandra K", "Alexandra M", *NAMES[2:]]))
    in_sight = phone.eval_on_selector_all(
        ".seat .name",
        """names => names.map((name) => [...name.children]
            .filter((part) => part.scrollWidth <= part.clientWidth)
            .map((part) => part.textContent).join(""))""",
    )
    assert [name[-1] for name in in_sight[:2]] == ["K", "M"]
