import re

from tests.clients import Phone, body, refusal, words
from tests.table import G1, G2


def test_a_typed_form_sends_only_the_fields_that_were_touched(app, club):
    game = club.play(G1)
    club.send(game, {(1, 2): "3H 5H 7H"}, seen=game["version"])
    fields = {"was-1-2": "3H 5H 6H", "hand-1-2": "3H 5H 6H", "was-2-1": "", "hand-2-1": "A A A"}
    Phone(app, club.key).post(f"/games/{game['id']}/hands", {"seen": game["version"], **fields})
    assert [player["total"] for player in club.reread(game)["players"]] == [54, 15, 16, 30]


def test_cards_that_were_taken_back_are_stale_in_the_api_but_can_be_typed_again(app, club):
    game = club.play("2S 3S 4S")
    undone = body(club.send(game, {(1, 1): None}, seen=game["version"]))
    assert refusal(club.send(game, {(1, 1): "2S 3S 4S"})) == (409, "stale")
    fields = {"seen": undone["version"], "hand-1-1": "2S 3S 4S"}
    Phone(app, club.key).post(f"/games/{game['id']}/hands", fields)
    assert club.reread(game)["waiting_for"] == [2, 3, 4]


def test_another_deal_is_offered_and_explained_once_the_same_hand_is_refused_twice(app, club):
    game, phone = club.play(G2), Phone(app, club.key)
    refused, offers = "", []
    for cards in ("KC 5S 6D", "9C 5S 6D", "9C 5S 6D"):
        fields = {"seen": game["version"], "hand-3-1": cards, "refused": refused}
        page = phone.post(f"/games/{game['id']}/hands", fields)
        refused = re.search('name="refused" value="(.*?)"', page.text)[1]
        offers.append("Fresh hands 6 new cards each round" in words(page, 422))
    assert offers == [False, False, True]
