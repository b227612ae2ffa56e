"""What the live screen's script sends and is told, without the script."""

from scorekeeper.services.ids import new_id
from tests.clients import Phone, body


class Outbox:
    """A phone in the club, and with `name` that player's."""

    def __init__(self, app, club, name=None):
        self.phone, self.url = Phone(app, club.key), f"/clubs/{club.id}"
        if name:
            assert self.phone.post(f"{self.url}/who", {"name": name}).status_code == 303

    @property
    def club(self):
        return body(self.phone.get(f"{self.url}/holdings"))["club"]

    @property
    def here(self):
        return sorted(person["name"] for person in self.club["here"])

    @property
    def ids(self):
        """By name, of those who are here."""
        return {person["name"]: person["id"] for person in self.club["here"]}

    def look(self, game):
        return body(self.phone.get(f"{self.url}/table/{game['id']}"))["game"]

    def post(self, path, sent, status=200):
        answer = self.phone.send(f"{self.url}/{path}", sent)
        assert answer.status_code == status, answer.text
        return body(answer)

    def move(self, game, status=200, **move):
        sent = {"seen": game["version"], "mark": game["marks"][-1], "move": move}
        return self.post(f"table/{game['id']}", sent, status)

    def compare(self, *seen, status=200):
        games = [
            {"id": game["id"], "mark": game["marks"][-1], "next": game["next"]}
            | {"names": [player["name"] for player in game["players"]]}
            for game in seen
        ]
        return self.post("seen", {"games": games}, status)

    def resend(self, game):
        """The deal of a game that the server has lost."""
        given = {player["id"]: player.get("guest", player["name"]) for player in game["players"]}
        lost = {"lost": True, "played_at": game["playedAt"], "opening": game["rounds"][0]["hands"]}
        lost["faces"] = {each["id"]: [each["creature"], each["colour"]] for each in game["players"]}
        return self.deal(game, game["id"], after="", dealer=game["dealer"], newcomers=given, **lost)

    def hand(self, game, cards, status=200, **more):
        hands = [{"round": 1, "seat": 1, "cards": cards.split()}]
        return self.move(game, status, kind="hands", hands=hands, **more)

    def deal(self, last, key="new-1", status=200, **more):
        """`Play again`."""
        seats = [player["id"] for player in last["players"]]
        sent = {"key": key, "after": last["id"], "players": seats, "rules": last["rules"]}
        return self.post("table", sent | {"dealer": 2, "ago": 0} | more, status)

    def start(self, own, *others, waiting=(), status=200, **more):
        """The lobby's deal. A person is a name, or the number of a new guest."""
        ids, latest, newcomers = self.ids, self.club["latest"], {}

        def id_of(person):
            if person not in ids:
                newcomers[f"new-{person}"] = person
            return ids.get(person, f"new-{person}")

        own, *others = (
            {"players": list(map(id_of, table)), "rules": {}, "dealer": 1}
            for table in (own, *others)
        )
        sent = {"key": new_id(), "after": "", "ago": 0, "latest": latest, "reseated": True}
        sent |= {"others": others, "waiting": list(map(id_of, waiting)), "newcomers": newcomers}
        return self.post("table", own | sent | more, status)

    def errand(self, path, said, status=200):
        return self.post(path, {"date": self.club["night"]["date"], "key": new_id()} | said, status)

    def say(self, status=200, **said):
        return self.errand("night", said, status)

    def claim(self, guest, mine=True, status=200, **more):
        return self.errand("claim", {"guest": guest, "mine": mine} | more, status)

    def is_here(self, player, here, **more):
        return self.errand("presence", {"player": player, "here": here} | more)
