"""`Play again` on a phone seats the people whom `Change seats` proposes."""

import json
import random

from scorekeeper.game.dealing import dealer_among
from scorekeeper.services.club import membership
from scorekeeper.services.night import attendance, rotation
from scorekeeper.services.play import changes
from scorekeeper.web.sync.snapshots import club_snapshot
from scorekeeper.web.sync.table_data import game_data
from tests.node import node
from tests.table import NAMES, G


def test_over_an_evening_of_comings_and_goings(evening, app, store, club):
    chance, member = random.Random(0), membership.with_key(store, club.key)
    game, asked, proposed = club.play(), [], []
    for _ in range(40):
        if len(game["players"]) == 4 and chance.random() < 0.6:
            club.go_on(game, G)
        else:
            seats = game["waiting_for"]
            left = chance.sample(seats, len(seats) - 1)
            club.ok("PATCH", f"/games/{game['id']}", {"left": left})
        for name in chance.sample(NAMES, chance.choice([0, 2, 5])):
            attendance.add_to_queue(store, member, name)
        if chance.random() < 0.3:
            attendance.go_home(store, member, chance.choice(game["players"])["id"])

        tonight, last = (
            rotation.tonight(store, member),
            changes.load_game(store, member, game["id"]),
        )
        names = [player.name for player in tonight.rotation(last)]
        if len(names) > 1:
            with app.test_request_context():
                asked.append({"sheet": game_data(last), "club": club_snapshot(member, tonight)})
            proposed.append([names, dealer_among(last.sheet, names)])
        seated = names if len(names) > 2 else chance.sample(NAMES, 4)
        game = club.ok("POST", f"/games/{game['id']}/rematch", {"players": seated})

    assert {len(names) for names, _ in proposed} == {2, 3, 4}
    assert json.loads(node("tests/js/rotation.js", input=json.dumps(asked))) == proposed
