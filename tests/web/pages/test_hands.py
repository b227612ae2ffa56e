from tests.clients import Phone
from tests.table import G1


def test_a_typed_form_sends_only_the_fields_that_were_touched(app, club):
    game = club.play(G1)
    club.send(game, {(1, 2): "3H 5H 7H"}, seen=game["version"])
    fields = {"was-1-2": "3H 5H 6H", "hand-1-2": "3H 5H 6H", "was-2-1": "", "hand-2-1": "A A A"}
    Phone(app, club.key).post(f"/games/{game['id']}/hands", {"seen": game["version"], **fields})
    assert [player["total"] for player in club.reread(game)["players"]] == [54, 15, 16, 30]
