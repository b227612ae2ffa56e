import pytest
from playwright.sync_api import expect

from tests.browser.checks import double_text, expect_accessible, expect_no_sideways_scroll
from tests.browser.phones import button, expect_totals, scan
from tests.table import G1, G

LONG = "W" * 40


def link(page, name):
    return page.get_by_role("link", name=name)


def tap_name(page, club, name, is_taken=False):
    page.goto(f"/clubs/{club.id}/who")
    button(page, name).click()
    if is_taken:
        button(page, f"Yes, I’m {name}").click()
    page.wait_for_url(lambda url: "/who" not in url)


def phone_of(phones, club, key, name, is_taken=False, **options):
    """A phone that has tapped its name and opened the roster."""
    page = phones.new(f"/join/{key}", **options)
    tap_name(page, club, name, is_taken)
    page.goto(f"/clubs/{club.id}/roster")
    return page


def rename(page, name, to):
    link(page, f"Edit {name}").click()
    page.get_by_label("Name", exact=True).fill(to)
    button(page, "Rename").click()


def test_a_rename_and_a_merge_show_at_the_table_at_once(phones, club):
    club.play(G)
    game = club.play(G1, ["Ann", "Robert", "Cy", "Dee"])
    table = phones.at(club, game)
    owner = phone_of(phones, club, club.owner_key, "Ann", java_script_enabled=False)
    names = table.locator(".seat bdi")

    rename(owner, "Cy", "<b>Al</b>")
    expect(names).to_have_text(["Ann", "Robert", "<b>Al</b>", "Dee"])

    rename(owner, "Robert", "bob")
    link(owner, "The same person? Merge them").click()
    button(owner, "Merge them").click()
    expect(names).to_have_text(["Ann", "Bob", "<b>Al</b>", "Dee"])
    expect_totals(table, 9, 14, 16, "4th")
    expect(link(owner, "Edit Robert")).to_have_count(0)

    link(owner, "Bob").first.click()
    expect(owner.get_by_role("heading", level=1)).to_contain_text("Bob")


def test_a_right_to_left_name_leaves_each_score_in_its_own_row(phones, club):
    names = ["سارة", "\u202eBob", 'Lee, "Jr"', "Бабушка 🦈"]
    page = phones.at(club, club.play(G, names))
    button(page, "The cards").click()
    rows = page.locator(".sheet li")
    expect(rows.locator(".who bdi")).to_have_text([name.strip("\u202e") for name in names])
    expect(rows.locator("strong")).to_have_text(["39", "53", "49", "30"])
    for row in rows.all():
        name = row.locator(".who bdi").bounding_box()
        assert name["x"] < row.locator("strong").bounding_box()["x"]


def test_a_removed_phone_is_put_out_of_its_open_game(phones, club):
    game = club.play(G1)
    guest = phones.at(club, game)
    owner = phone_of(phones, club, club.owner_key, "Ann")
    link(owner, "Phones and TVs").click()
    link(owner, "Remove").click()
    button(owner, "Remove").click()
    expect(guest.get_by_role("alert")).to_contain_text("not in any club of this phone")
    guest.goto(f"/join/{club.key}")
    expect(guest.get_by_role("alert")).to_contain_text("That invite no longer works")
    assert club.key not in guest.url


def test_the_owner_moves_to_a_new_phone(phones, club):
    club.play(G)
    old = phone_of(phones, club, club.owner_key, "Ann")
    link(old, "Move to a new phone").click()
    assert club.owner_key not in old.content()
    button(old, "Show the owner link").click()
    link(old, "Hide it").wait_for()

    new, sent = phones.new(), []
    new.on("request", lambda request: sent.append(request))
    new.goto(scan(old))
    assert club.owner_key not in new.url
    tap_name(new, club, "Ann", is_taken=True)
    referrers = [request.headers.get("referer", "") for request in sent]
    assert any(referrers) and club.owner_key not in "".join(referrers)

    new.goto(f"/clubs/{club.id}/move")
    button(new, "Release").click()
    expect(button(new, "Release")).to_have_count(0)
    link(new, "Make this phone the only owner").click()
    button(new, "Hand over the club").click()
    expect(new.get_by_text("You own this club")).to_be_visible()
    old.goto(f"/clubs/{club.id}/roster")
    expect(old.get_by_text("Only the club’s owner can")).to_be_visible()


def every_page(phones, club, **options):
    """The owner's phone, at each page of the roster in turn with everything unfolded."""
    game, other = club.play(G, [LONG, "سارة", "Cy", "Dee"]), club.play(players=["Eve", "Flo"])
    player, into = game["players"][0]["id"], other["players"][0]["id"]
    phone_of(phones, club, club.key, LONG).close()
    page = phone_of(phones, club, club.owner_key, LONG, True, reduced_motion="reduce", **options)
    link(page, "Edit Dee").click()
    button(page, "Retire").click()
    page.get_by_text("Retired players").click()
    yield page
    rename(page, LONG, "eve")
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


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_is_accessible(phones, club, scheme):
    for page in every_page(phones, club, color_scheme=scheme):
        expect_accessible(page)


def test_nothing_scrolls_sideways_at_320_px_with_double_text(phones, club):
    for page in every_page(phones, club, size=(320, 640)):
        double_text(page)
        expect(page.locator("html")).to_have_css("font-size", "32px")
        expect_no_sideways_scroll(page)
