"""Home, and the other pages that the server draws."""

from tests.table import NAMES, G


def walk(phones, club, names=NAMES, **options):
    page = phones.new(**options)
    yield "home", page
    for name, path in (("rules", "/rules"), ("code", "/join?expired"), ("missing", "/games/x")):
        page.goto(path)
        yield name, page
    club.play(G, names[:4])
    page.goto(f"/join/{club.key}")
    page.goto("/")
    yield "home-again", page
