"""A phone that lays its unsent games over the night shows the score that the server will have."""

import json
import random
from collections import Counter
from itertools import product

from scorekeeper.names import GuestName
from scorekeeper.services import clock
from scorekeeper.services.club import membership
from scorekeeper.services.night import race
from scorekeeper.services.play import changes, dealing
from scorekeeper.services.play.moves import ChosenRules
from scorekeeper.web.sync.night_data import night_data
from scorekeeper.web.sync.table_data import game_data
from tests.node import node
from tests.table import NAMES

NIGHTS, SPELLS_A_NIGHT = 20, 10
# Few ranks, so that rounds are tied and highlights shared.
DECK = [rank + suit for rank, suit in product("2345", "SHDC")]
PEOPLE = [*NAMES[:4], GuestName.numbered(1)]
MUST_HAPPEN = [
    *("several tables", "tie", "went home", "correction", "abandoned", "ended early"),
    *("reached", "opened again", "shared lead", "played past"),
]


class Evening:
    """Plays a night by chance, and counts in `met` what has happened."""

    def __init__(self, store, club, chance, met):
        self.store, self.club, self.chance, self.met = store, club, chance, met
        self.member = membership.with_key(store, club.key)
        self.games = {}

    def story(self):
        return race.story(self.store, self.member, race.tonight(self.member))

    def sheet(self, game):
        return game_data(changes.load_game(self.store, self.member, game["id"]))

    def any_game(self, *statuses):
        found = [game for game in self.games.values() if game["status"] in statuses]
        return self.chance.choice(found) if found else None

    def change(self, game, method, path, fields):
        self.games[game["id"]] = self.club.ok(method, f"/games/{game['id']}{path}", fields)
        return self.games[game["id"]]

    def deal(self):
        names = self.chance.sample(PEOPLE, self.chance.choice([2, 2, 3, 4]))
        rules = {"deal": "reshuffle", "ties": self.chance.choice(["ask", "high-card"])}
        # Dated, as a phone's is, so that it does not open an ended night.
        dealt = dealing.start_game(
            self.store, self.member, names, ChosenRules(**rules), played_at=clock.now()
        )
        self.met["several tables"] += bool(self.any_game("playing"))
        self.games[dealt.id] = self.club.reread({"id": dealt.id})
        return self.games[dealt.id]

    def play_on(self, game):
        """Mostly to the end."""
        while game["status"] in ("playing", "tied") and self.chance.random() < 0.85:
            if game["tied"]:
                self.met["tie"] += 1
                choice = {"round": game["round"], "eaten": self.chance.choice(game["tied"])}
                game = self.change(game, "POST", "/tiebreak", choice)
            elif self.chance.random() < 0.1:
                self.met["went home"] += 1
                left = [*game["left"], self.chance.choice(game["waiting_for"])]
                game = self.change(game, "PATCH", "", {"left": left})
            else:
                deck = self.chance.sample(DECK, len(DECK))
                hands = [
                    {"round": game["round"], "seat": seat, "cards": " ".join(deck[seat::5][:3])}
                    for seat in game["waiting_for"]
                ]
                game = self.change(game, "POST", "/hands", {"hands": hands})
        return game

    def spoil_the_win(self, game):
        self.met["correction"] += 1
        seat = game["winner"]
        hand = {"round": len(game["rounds"]), "seat": seat, "cards": f"{'JQKA'[seat - 1]} " * 3}
        fields = {"hands": [hand], "seen": game["version"], "resolve": "replay"}
        return self.change(game, "POST", "/hands", fields)

    def in_reach(self):
        """Something that the server knows before the phone does."""
        luck, game = self.chance.random(), self.any_game("playing", "finished")
        if luck < 0.15:
            self.club.ok("PATCH", "/nights/tonight", {"target": self.chance.choice([None, 2, 4])})
        elif luck < 0.2:
            self.met["ended early"] += not self.story().score.ended
            self.club.ok("PATCH", "/nights/tonight", {"ended": True})
        elif luck < 0.4:
            self.club.ok("PATCH", "/nights/tonight", {"ended": False})
        elif luck < 0.5 and game:
            self.met["abandoned"] += 1
            self.change(game, "PATCH", "", {"abandoned": True})

    def out_of_reach(self):
        """The games of one spell, in the order of sending, and whether a result was corrected."""
        luck, games = self.chance.random(), []
        running, score = self.any_game("playing", "tied"), self.story().score
        # Any of a leader's wins, so that the night's end is at stake.
        leaders = [runner.player.id for runner in score.leaders]
        won = [self.games[game.id] for game in score.games if game.winner in leaders]
        won = [game for game in won if not game["left"]]
        is_close = [runner.wins for runner in score.leaders] == [score.target]
        if won and (luck < 0.1 or (is_close and score.ended)):
            return [self.spoil_the_win(self.chance.choice(won))], True
        if luck < 0.8 and running:
            games.append(self.play_on(running))
        games += [self.play_on(self.deal()) for _ in range(self.chance.choice([0, 1, 1, 2]))]
        return games, False


def as_shown(story):
    """In the shape that night.js gives."""
    score = story.score
    return {
        "race": [[runner.player.id, runner.number, runner.wins] for runner in score.race],
        "ended": score.ended,
        "leaders": [runner.player.id for runner in score.leaders],
        "highlights": [feat and [feat.figure, sorted(feat.holders)] for feat in story.highlights],
        "points_of_best_cards": story.best_cards.points if story.best_cards else 0,
    }


def test_over_seeded_nights(evening, store, club, time_machine):
    asked, wanted, met = [], [], Counter()
    for seed in range(NIGHTS):
        time_machine.shift(24 * 3600)
        night = Evening(store, club, random.Random(seed), met)
        club.ok("PATCH", "/nights/tonight", {"target": [None, 1, 2, 2, 3][seed % 5]})
        for spell in range(SPELLS_A_NIGHT):
            night.in_reach()
            heard = night_data(night.member, night.story())
            games, is_corrected = night.out_of_reach()
            score = as_shown(night.story())
            asked.append({"heard": heard, "sheets": [night.sheet(game) for game in games]})
            if is_corrected:
                # The phone lacks the other games' cards, so it leaves these to the server.
                del score["highlights"], score["points_of_best_cards"]
            wanted.append((f"night {seed}, spell {spell}", score))
            met["reached"] += score["ended"] and not heard["ended"]
            met["opened again"] += heard["ended"] and not score["ended"]
            met["shared lead"] += len(score["leaders"]) > 1
            met["played past"] += night.story().score.target_reached and not score["ended"]

    shown = json.loads(node("tests/js/night.js", input=json.dumps(asked)))
    for (where, score), phones in zip(wanted, shown, strict=True):
        assert {fact: phones[fact] for fact in score} == score, where
    assert [what for what in MUST_HAPPEN if met[what] < 3] == []
