"""Every screen, in any language, for checks and for screenshots.

Each module has a `walk(phones, club, names, **options)`, which yields (name, page) as it goes.
"""

from tests.browser.phones import expect_mode, expect_saved, hit, wait_for_script
from tests.clients import Browser
from tests.table import NAMES, G, hands_of

TIE = "2S 3S 4S | 3H 5H 6H | 8C 9C KC | 8D 9D KD"
EIGHT_1 = "2S 3S 4S | 2H 3H 5H | 2D 3D 6D | 2C 3C 7C | 8S 9S 10S | 8H 9H JH | 8D 9D QD | AC KC QC"
EIGHT = EIGHT_1 + " / 2S 3S 4S | 5H 6H 7H"
SHORT_NAMES = ["Maya", "Tom", "Priya", "Sam", "Leo", "Eve", "Noor", "Ida"]
CHAMPIONS = ["Bartholomäus", "Christopher", "Maximiliana", "Анастасия"]
LONG_CLUB = "The Wednesday Sharks of Mount Wellington"
MAIN_BUTTON = ".actions .primary"


def tap_codes(page, sheet):
    """Taps cards without knowing their names in the page's language."""
    for card in " ".join(hands_of(sheet)).split():
        hit(page.locator(f"[data-card='{card}']"))


class Walker:
    """One phone that has joined the club."""

    def __init__(self, phones, club, names, **options):
        self.page, self.club, self.names = phones.new(f"/join/{club.key}", **options), club, names

    def at(self, sheet, players=4, **rules):
        self.page.goto("about:blank")  # or it would follow the club to the new game by itself
        game = self.club.play(sheet, self.names[:players], **rules)
        self.page.goto(f"/games/{game['id']}")
        wait_for_script(self.page)
        return f"/games/{game['id']}"

    def touch(self, selector):
        hit(self.page.locator(selector).last)

    def showing(self, mode):
        expect_mode(self.page, mode)
        if mode != "refused":
            expect_saved(self.page)
        return self.page


def deal_guests(club):
    """Ann and three guests."""
    seats = {"player-0": "Ann", "key": "guests"}
    Browser(club.transport, club.key).post(f"/clubs/{club.id}/seating", seats)
    return club.reread(club.ok("GET", "/games")["games"][0])


def four_champions(club):
    """Ends a night of thirteen people, in which four have won a game each."""
    others = [*NAMES, "Ida"]
    for number, champion in enumerate(CHAMPIONS):
        club.play(G, [champion, *others[2 * number : 2 * number + 3]])
    club.ok("PATCH", "/nights/tonight", {"ended": True})
