import random

from playwright.sync_api import expect

from tests.browser.checks import (
    expect_accessible,
    expect_accessible_in_both_themes,
    expect_no_sideways_scroll,
    expect_to_fit_320_px,
)
from tests.browser.phones import button, holding
from tests.formats.files import FORMAT_1, as_csv, rows_of, send
from tests.seeded_games import dealt_game, sheet_rows
from tests.table import HOSTILE_NAMES, NAMES, G


def open_page(phones, club, **options):
    page = phones.new(f"/join/{club.key}", **options)
    page.goto(f"/clubs/{club.id}/data")
    return page


def pick(page, text):
    file = {"name": "games.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("A score sheet").set_input_files(file)


def test_choose_the_dates_preview_and_import_on_pages_that_pass_axe_and_fit(phones, club):
    page, names = open_page(phones, club, reduced_motion="reduce"), ["W" * 40, *HOSTILE_NAMES[1:4]]

    def check_and_press(name):
        expect(button(page, name)).to_be_visible()
        expect_accessible_in_both_themes(page)
        expect_to_fit_320_px(page)
        button(page, name).click()

    pick(page, as_csv(rows_of(G, names, date="03/04/2026")))
    page.get_by_label("March 4, 2026 (month first)").click()
    expect(page.locator(".glimpses")).to_contain_text("March 4, 2026")
    expect(page.get_by_role("heading", name="1 game to add")).to_be_visible()
    expect(page.locator(".glimpses bdi")).to_have_text(names)
    assert club.ok("GET", "/games")["games"] == []
    check_and_press("Import")
    expect(page.get_by_role("heading", name="1 game was added")).to_be_visible()
    page.get_by_role("link", name="See the history").click()
    expect(page.get_by_role("main")).to_contain_text("March 4, 2026")


def test_progress_is_shown_and_a_second_import_adds_nothing(phones, club):
    page = open_page(phones, club)
    with holding(page, "**/data", times=1) as held:
        page.get_by_label("A score sheet").set_input_files(FORMAT_1 / "archive.json")
    expect(page.get_by_role("progressbar")).to_be_visible()
    with page.expect_response("**/data") as answer:
        held[0].continue_()
    assert "Games checked: 6 of 6" in answer.value.text()
    button(page, "Import").click()
    expect(page.get_by_role("heading", name="6 games were added")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("link", name="Score sheets").click()
    page.get_by_label("A score sheet").set_input_files(download.value.path())
    expect(page.locator("#result")).to_contain_text("The club already has 4 games")
    expect(button(page, "Import")).to_have_count(0)


def test_a_lost_connection_is_said(phones, club):
    page = open_page(phones, club)
    page.context.set_offline(True)
    pick(page, as_csv(rows_of()))
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")


def test_answer_the_questions_replace_and_take_it_back(phones, club):
    slip = rows_of("2 3 4 | 5 6 7", ["Gökçe", "Mia"], game=1, date="2025-05-02")
    send(club, as_csv(slip))
    page = phones.new(f"/join/{club.owner_key}")
    page.goto(f"/clubs/{club.id}/data")
    mended = [row | {"date": "2025-05-09"} for row in slip]
    other = rows_of("2 3 8 | J Q K", ["Işıl", "Miia"], game=2, date="2025-06-06")
    file = {"name": "games.csv", "mimeType": "text/csv"}
    file["buffer"] = as_csv(mended + other).encode("cp1254")
    page.get_by_label("A score sheet").set_input_files(file)
    page.get_by_label("Gökçe, Işıl", exact=True).click()
    expect(page.get_by_label("Gökçe, Işıl", exact=True)).to_have_attribute("checked", "")
    expect_accessible(page)
    expect_no_sideways_scroll(page)
    for answer in ("Use this file’s version", "That is Mia"):
        page.get_by_label(answer).check()
    button(page, "Import").click()
    expect(page.get_by_role("heading", name="1 game was updated")).to_be_visible()
    games = club.ok("GET", "/games")["games"]
    assert [game["played_at"][:10] for game in games] == ["2025-06-06", "2025-05-09"]
    assert [player["name"] for player in games[0]["players"]] == ["Işıl", "Mia"]
    page.get_by_role("listitem").filter(has_text="games.csv").get_by_role("link").click()
    button(page, "Take it back").click()
    expect(page.get_by_role("heading", name="The import was taken back")).to_be_visible()
    expect_accessible(page)
    assert [game["played_at"][:10] for game in club.ok("GET", "/games")["games"]] == ["2025-05-02"]


def test_any_number_of_games_can_be_left_out(phones, club):
    rng, page = random.Random(0), open_page(phones, club)
    games = (sheet_rows(dealt_game(rng), NAMES, game=number) for number in range(25))
    pick(page, as_csv([row for rows in games for row in rows]))
    expect(page.get_by_label("Leave out")).to_have_count(25)
    page.get_by_label("Leave out").evaluate_all("all => all.slice(2).map((box) => box.click())")
    button(page, "Import").click()
    expect(page.get_by_role("heading", name="2 games were added")).to_be_visible()
