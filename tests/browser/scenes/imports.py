"""Export and import, the owner's questions before deleting, and the games only a phone has."""

from playwright.sync_api import expect

from tests.browser.phones import expect_mode, hit, wait_for_script
from tests.browser.scenes import MAIN_BUTTON, tap_codes
from tests.formats.files import as_csv, rows_of, send
from tests.table import NAMES, G

PAIR = "2S 3S 4S | 8C 9C KC"
SAFE = ["2 3 4", "2 3 5", "2 3 6", "2 3 7", "4 5 6", "4 5 7", "4 6 7"]
# Eight players, of whom the last one still in is eaten each time.
EIGHT = " / ".join(" | ".join([*SAFE[:safe], "J Q K"]) for safe in range(7, 0, -1))


def walk(phones, club, names=NAMES, **options):
    page = phones.new(f"/join/{club.owner_key}", **options)
    yield from importing(page, club, names)
    (game,) = club.ok("GET", "/games")["games"]
    for scene, path in (("delete-game", f"/games/{game['id']}"), ("delete", f"/clubs/{club.id}")):
        page.goto(f"{path}/delete")
        yield scene, page
    yield from unsent(page, club, names)


def importing(page, club, names):
    def pick(rows, shown):
        file = {"name": "Summer games.csv", "mimeType": "text/csv", "buffer": as_csv(rows).encode()}
        page.locator("#file").set_input_files(file)
        expect(page.locator(f"#result {shown}").first).to_be_visible()
        return page

    page.goto(f"/clubs/{club.id}/data")
    yield "data", page
    yield "refused", pick(rows_of("2 3 4 | 5 6 seventeen", names), ".alert")
    first = rows_of(G, names, game=1, date="2025-05-02")
    eight = rows_of(EIGHT, names, game=2, date="2025-05-16", deal="reshuffle")
    yield "preview", pick(first + eight, ".primary")
    hit(page.locator("#result .primary"))
    expect(page.locator("#result a.primary")).to_be_visible()
    yield "imported", page

    moved = [row | {"date": "2025-05-09"} for row in first]
    yield "questions", pick(moved + rows_of(PAIR, names, game=3, date="2025-05-23"), "fieldset")
    send(club, as_csv(moved), "?similar=replace")
    page.reload()
    hit(page.locator(".imports a").last)
    expect(page.locator(".danger")).to_be_visible()
    yield "take-back", page
    hit(page.locator(".danger"))
    expect(page.locator("#result h3")).to_be_visible()
    yield "taken-back", page


def unsent(page, club, names):
    page.goto("/unsent")
    expect(page.get_by_role("status")).to_be_visible()
    yield "unsent-none", page

    game = club.play("", names[:2])
    page.goto(f"/games/{game['id']}")
    wait_for_script(page)
    page.route(
        "**/*", lambda route: route.abort() if route.request.post_data else route.continue_()
    )
    for _ in range(2):
        expect_mode(page, "entering")
        tap_codes(page, PAIR)
        hit(page.locator(MAIN_BUTTON))
    expect_mode(page, "entering")
    page.goto("/unsent")
    expect(page.locator("#unsent-games .panel")).to_have_count(3)
    yield "unsent", page
