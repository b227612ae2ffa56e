from playwright.sync_api import expect

from tests.browser.checks import expect_accessible_in_both_themes, expect_to_fit_320_px
from tests.browser.phones import button, expect_totals, scan
from tests.clients import Browser
from tests.table import G1, G

LONG = "W" * 40


def link(page, name):
    return page.get_by_role("link", name=name)


def test_a_rename_a_merge_and_a_removal_reach_an_open_game_at_once(phones, server, club):
    bob = club.play("", ["Ann", "Bob"])["players"][1]["id"]
    game = club.play(G1, ["Ann", "Robert", "Cy", "Dee"])
    robert, cy = (player["id"] for player in game["players"][1:3])
    table = phones.at(club, game)
    owner, names = Browser(server, club.owner_key), table.locator(".seat bdi")

    owner.post(f"/clubs/{club.id}/roster/{cy}", {"name": "<b>Al</b>"})
    expect(names).to_have_text(["Ann", "Robert", "<b>Al</b>", "Dee"])

    owner.post(f"/clubs/{club.id}/roster/{robert}/merge?into={bob}")
    expect(names).to_have_text(["Ann", "Bob", "<b>Al</b>", "Dee"])
    expect_totals(table, 9, 14, 16, "4th")

    owner.post(f"/clubs/{club.id}/phones/1/remove")
    expect(table.get_by_role("alert")).to_contain_text("Scan the table’s QR code")


def test_a_right_to_left_name_leaves_each_score_in_its_own_row(phones, club):
    names = ["سارة", "\u202eBob", 'Lee, "Jr"', "Бабушка 🦈"]
    page = phones.at(club, club.play(G, names))
    page.locator(".menu > summary").click()
    page.locator("#correct").click()
    rows = page.locator(".sheet li")
    expect(rows.locator(".who bdi")).to_have_text([name.strip("\u202e") for name in names])
    expect(rows.locator("strong")).to_have_text(["39", "53", "49", "30"])
    for row in rows.all():
        name = row.locator(".who bdi").bounding_box()
        assert name["x"] < row.locator("strong").bounding_box()["x"]


def test_the_owner_link_is_scanned_and_its_key_is_in_no_referrer(phones, club):
    club.play()
    old = phones.new(f"/join/{club.owner_key}")
    old.goto(f"/clubs/{club.id}/move")
    button(old, "Show the owner link").click()
    link(old, "Hide it").wait_for()

    new, sent = phones.new("about:blank"), []
    new.on("request", lambda request: sent.append(request))
    new.goto(scan(old))
    assert club.owner_key not in new.url
    assert new.goto(f"/clubs/{club.id}/phones").ok
    referrers = [request.headers.get("referer", "") for request in sent]
    assert any(referrers) and club.owner_key not in "".join(referrers)


def every_page(phones, server, club):
    """The owner's phone, at each page of the roster in turn with everything unfolded."""
    game, other = club.play(G, [LONG, "سارة", "Cy", "Dee"]), club.play(players=["Eve", "Flo"])
    player, into = game["players"][0]["id"], other["players"][0]["id"]
    Browser(server, club.key).post(f"/clubs/{club.id}/who", {"player": player})
    page = phones.new(f"/join/{club.owner_key}", reduced_motion="reduce")
    page.goto(f"/clubs/{club.id}/who?back=/clubs/{club.id}/roster")
    button(page, LONG).click()
    button(page, f"Yes, I’m {LONG}").click()
    link(page, "Edit Dee").click()
    button(page, "Retire").click()
    page.get_by_text("Retired players").click()
    yield page
    link(page, f"Edit {LONG}").click()
    page.get_by_label("Name", exact=True).fill("eve")
    button(page, "Save").click()
    link(page, "The same person?").wait_for()
    page.get_by_text("Merge with another name").click()
    yield page
    for path in (
        *(f"roster/{player}/merge?into={into}", f"roster/{player}/erase", "leave", "settings"),
        *("new-invite", "delete", "phones", "phones/1/remove", "phones/1/hand-over", "move"),
    ):
        assert page.goto(f"/clubs/{club.id}/{path}").ok
        yield page
    button(page, "Show the owner link").click()
    link(page, "Hide it").wait_for()
    yield page
    assert page.goto(f"/games/{game['id']}/delete").ok
    yield page


def test_every_page_passes_axe_and_fits_320_px(phones, server, club):
    for page in every_page(phones, server, club):
        page.wait_for_load_state()
        expect_accessible_in_both_themes(page)
        expect_to_fit_320_px(page)


def test_a_face_changed_on_the_players_page_reaches_an_open_game(phones, club):
    table, page = phones.at(club, club.play(G1)), phones.new(f"/join/{club.key}")
    page.goto(f"/clubs/{club.id}/roster")
    link(page, "Edit Bob").click()
    expect(page.get_by_role("radio", name="Turtle")).to_be_checked()
    # Ann has these.
    for taken in ("Octopus", "Yellow"):
        expect(page.get_by_role("radio", name=taken)).to_have_count(0)
    for chosen in ("Penguin", "Blue"):
        page.get_by_role("radio", name=chosen).check()
    page.get_by_role("textbox", name="Name").fill("Rob")
    button(page, "Save").click()
    expect(table.locator(".seat .face.colour-7")).to_have_attribute("data-creature", "🐧")
    expect(table.locator(".seat.colour-7")).to_contain_text("Rob")
