"""People at a club's door and at its seating, through the pages alone."""

from tests.clients import Phone
from tests.web.pressing import press


class Person(Phone):
    """Has scanned the club's QR code, and with `name` has typed it. `page` is what they see."""

    def __init__(self, app, club, name=None, language="en"):
        super().__init__(app, language=language)
        self.club = club
        self.open(f"/join/{club.key}")
        if name:
            self.press("Join", name=name)

    def open(self, path):
        self.page = self.get(path, follow_redirects=True)
        return self

    def press(self, words, **typed):
        self.page = press(self, self.page, words, typed)
        return self

    def seating(self, query=""):
        return self.open(f"/clubs/{self.club.id}/seating{query}")

    def deal(self, *names):
        """Types over the first boxes of the seating that is open."""
        return self.press("Start game", **{f"player-{box}": name for box, name in enumerate(names)})

    @property
    def game(self):
        """The game whose page is open."""
        assert self.page.request.path.startswith("/games/"), self.page.request.path
        return self.club.ok("GET", self.page.request.path)


def seated(game):
    return [player["name"] for player in game["players"]]


def roster(club):
    players = club.ok("GET", "/export.json")["players"]
    return [player["name"] for player in players if not player.get("guest")]
