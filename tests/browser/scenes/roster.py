"""The club's players, one player's page, and the pages that ask for a code."""

from tests.table import NAMES, G


def walk(phones, club, names=NAMES, **options):
    page = phones.new(f"/join/{club.owner_key}", **options)
    for scene, players in (("roster", names[:4]), ("roster-eight", names[4:])):
        club.play(G, players)
        page.goto(f"/clubs/{club.id}/roster")
        yield scene, page
    page.locator(".tiles .icon").first.click()
    page.locator(".face-form").wait_for()
    yield "edit-player", page
    page.goto(f"/clubs/{club.id}/roster")
    page.locator("[name=name]").fill(names[0] + names[0][-1])
    page.keyboard.press("Enter")
    page.locator("[name=is_new]").wait_for()
    yield "same-person", page
    yield "code", phones.new("/join", **options)
