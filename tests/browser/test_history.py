import random
from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.checks import (
    BROKEN_WORDS,
    boxes,
    expect_accessible_in_both_themes,
    expect_to_fit_320_px,
)
from tests.browser.phones import button, expect_totals, set_hidden
from tests.browser.scenes import CHAMPIONS
from tests.browser.scenes.pages import untied_game
from tests.history import FIRST_SEAT_WINS
from tests.table import G1, G2, HOSTILE_NAMES, NAMES, G

AWKWARD = ["W" * 40, *HOSTILE_NAMES, "Ann", "Bob"]


def every_page(page, club, names):
    """Opens each kind of page, empty and then full, with everything unfolded."""
    here = f"/clubs/{club.id}"

    def visit(*paths):
        for path in paths:
            assert page.goto(path).ok
            page.eval_on_selector_all("main details", "all => all.forEach(d => d.open = true)")
            yield path

    yield from visit(*(f"{here}/{path}" for path in ("history", "standings", "nights/tonight")))
    club.ok("PATCH", f"/games/{club.play(G1, names[:4])['id']}", {"abandoned": True})
    club.play(G, names[3::-1])
    game = club.play("", names)
    while not game["winner"]:
        game = club.go_on(game, " | ".join(f"{s + 1} {s + 1} {s + 1}" for s in game["waiting_for"]))
    club.ok("PATCH", f"/games/{game['id']}", {"played_at": "2024-03-01T20:00"})
    yield from visit(
        f"{here}/history",
        f"{here}/nights/2024-03-01",
        f"{here}/records",
        f"{here}/games?from=2000-01-01",
        f"{here}/standings",
        f"{here}/players/{game['players'][0]['id']}",
        f"/games/{game['id']}/sheet",
        f"/games/{club.play(G2, names[:4], jokers=True)['id']}/sheet",
    )


def test_every_page_passes_axe_and_fits_320_px(phones, club):
    page = phones.new(f"/join/{club.owner_key}", locale="ru", reduced_motion="reduce")
    for _ in every_page(page, club, AWKWARD):
        expect_accessible_in_both_themes(page)
        expect_to_fit_320_px(page)


def test_no_two_lines_differ_by_colour_alone(phones, club):
    for seat in range(0, 8, 2):
        club.play(FIRST_SEAT_WINS, NAMES[seat : seat + 2])
    page = phones.new(f"/join/{club.key}")
    page.goto(f"/clubs/{club.id}/standings")
    strokes = page.eval_on_selector_all(
        ".chart polyline",
        "all => all.map(getComputedStyle).map(line => line.strokeDasharray + line.strokeWidth)",
    )
    assert len(set(strokes)) == 8
    assert sorted(page.locator(".chart .labels bdi").all_text_contents()) == NAMES


def test_eight_lines_have_whole_labels_clear_of_the_lines_and_of_each_other(phones, club):
    names = [*CHAMPIONS, *NAMES[:4]]
    for seat in range(0, 8, 2):
        club.play(FIRST_SEAT_WINS, names[seat : seat + 2])
    game = club.play(untied_game(random.Random(1), 8), names)
    page = phones.new(f"/join/{club.key}")
    for path in (f"/clubs/{club.id}/standings", f"/games/{game['id']}/sheet"):
        page.goto(path)
        assert sorted(page.locator(".chart .labels bdi").all_inner_texts()) == sorted(names)
        for width, height in ((375, 553), (740, 340), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(BROKEN_WORDS, ".chart .labels") == []
            (chart,), labels = boxes(page, ".chart"), boxes(page, ".chart .labels span")
            lines_end = max(box["right"] for box in boxes(page, ".chart polyline"))
            assert all(lines_end < box["left"] < box["right"] <= chart["right"] for box in labels)
            assert all(above["bottom"] <= below["top"] for above, below in pairwise(labels))


def test_back_shows_the_present_result(phones, club):
    game = club.play(FIRST_SEAT_WINS, ["Ann", "Bob"])
    page = phones.new(f"/join/{club.owner_key}")
    page.goto(f"/clubs/{club.id}/standings")
    expect(page.get_by_role("main")).not_to_contain_text("Bob leads")

    page.goto("/rules")
    club.send(game, {(1, 1): "K K K"}, seen=game["version"])
    page.go_back()
    expect(page.get_by_role("main")).to_contain_text("Bob leads")

    page.goto(f"/games/{game['id']}/delete")
    with page.expect_navigation():
        button(page, "Delete the game").click()
    page.go_back()
    page.go_back()
    assert page.url.endswith("standings")
    expect(page.get_by_role("main")).not_to_contain_text("Bob")


def test_a_night_and_a_game_print_their_result_and_no_control(phones, club):
    game = club.play(G)
    club.ok("PATCH", "/nights/tonight", {"ended": True})
    page = phones.new(f"/join/{club.key}")
    page.emulate_media(media="print")
    for path in (f"/clubs/{club.id}/nights/tonight", f"/games/{game['id']}/sheet"):
        page.goto(path)
        expect(page.get_by_role("main")).to_have_css("color", "rgb(0, 0, 0)")
        expect(page.locator(".card i").first).to_have_css("-webkit-print-color-adjust", "exact")
        expect(page.locator("button:visible, .button:visible, summary:visible")).to_have_count(0)


def test_a_hand_on_the_sheet_opens_its_correction(phones, club):
    game = club.play(G)
    page = phones.at(club, game)
    page.goto(f"/games/{game['id']}/sheet")
    page.locator("#hand-1-2").click()
    expect(page.locator("#slots .card")).to_have_text(["3♥", "5♥", "6♥"])


def test_the_odds_reach_the_seats_and_fit_them(phones, club):
    game = club.play(G1)
    page = phones.at(club, game, size=(320, 568))
    expect_totals(page, 9, 14, 16, "4th")
    club.go_on(game, G2.removeprefix(G1))
    page.get_by_role("button", name="Start the final").click()
    for seat, odds in ((1, "about 85% to win"), (2, "about 15% to win")):
        note = page.locator(f"#seat-{seat} small")
        expect(note).to_have_text(odds)
        assert note.bounding_box()["height"] <= 24, "the height of the row of cards"


def test_odds_that_were_lost_on_the_way_come_with_the_next_sign_of_life(phones, club):
    page = phones.new(f"/join/{club.key}")
    page.goto("about:blank")
    page.route("**/odds", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/odds")):
        page.goto(f"/games/{club.play(G2)['id']}")
    set_hidden(page, True)
    set_hidden(page, False)
    expect(page.locator("#seat-1 small")).to_have_text("about 85% to win")
