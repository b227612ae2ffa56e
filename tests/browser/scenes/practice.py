"""The practice game, from its first card to its end."""

from tests.browser.phones import expect_mode, hit, wait_for_script
from tests.browser.scenes import MAIN_BUTTON, tap_codes
from tests.table import NAMES

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
# With this shuffle, the lowest cards win the game, and the highest are eaten in round 1.
LUCK = 0.2


def held(page):
    """The six cards, the lowest first."""
    cards = page.locator("[data-held]").evaluate_all("(all) => all.map((e) => e.dataset.held)")
    return sorted(cards, key=lambda card: RANKS.index(card[:-1]))


def lay(page, cards):
    tap_codes(page, " ".join(cards))


def walk(phones, club, names=NAMES, **options):
    page = phones.new(f"/join/{club.key}", **options)
    wait_for_script(page)
    page.locator("[name=name]").fill(names[0])
    page.keyboard.press("Enter")
    expect_mode(page, "arrived")
    page.add_init_script(f"Math.random = () => {LUCK}")
    page.goto("/practice")

    def showing(mode):
        expect_mode(page, mode)
        return page

    def go_on(mode):
        hit(page.locator(MAIN_BUTTON))
        return showing(mode)

    yield "practice", showing("entering")
    first, *rest = held(page)[:3]
    lay(page, [first])
    yield "practice-corner", page
    lay(page, [next(rank + "S" for rank in RANKS if rank + "S" not in held(page))])
    yield "practice-not-held", page
    lay(page, rest)
    yield "practice-result", showing("result")
    yield "practice-drawn", go_on("entering")
    lay(page, held(page)[:3])
    yield "practice-final", go_on("entering")
    lay(page, held(page)[:3])
    yield "practice-over", showing("over")
    hit(page.locator(".actions .row button"))
    showing("entering")
    lay(page, held(page)[3:])
    yield "practice-eaten", showing("result")
    yield "practice-watching", go_on("result")
