import json
import re

from tests.clients import Phone, body, refusal
from tests.table import G

JSON = {"Accept": "application/json"}


def worker(phone, club, language="en"):
    return phone.get(f"/worker.js?club={club.id}&language={language}").text


def deal(phone, club, players, **more):
    sent = {"key": "new-1", "after": "", "players": players, "rules": {}, "dealer": 1, "ago": 0}
    return phone.send(f"/clubs/{club.id}/table", sent | more)


def test_the_worker_changes_only_with_what_it_keeps(app, club):
    phone = Phone(app, club.key)
    first = worker(phone, club)
    club.play(G)
    assert worker(phone, club) == first
    assert worker(phone, club, "ru") != first
    assert worker(Phone(app, club.key), club) != first


def test_the_kept_pages_name_nobody(app, club):
    club.play(G, ["Quentin", "Bob", "Cy", "Dee"])
    phone = Phone(app, club.key)
    kit = json.loads(json.loads(re.search(r'JSON.parse\((".*?}")\)', worker(phone, club))[1]))
    for address in kit["pages"].values():
        page = phone.get(address)
        assert page.status_code == 200
        assert "Quentin" not in page.text
    assert "Quentin" in phone.get(f"/clubs/{club.id}/holdings").text


def test_a_phones_deal_brings_new_names_and_guests(app, club):
    ann = club.play()["players"][0]["id"]
    newcomers = {"new-a": "ann", "new-b": "7", "new-c": 3}
    game = body(deal(Phone(app, club.key), club, list(newcomers), newcomers=newcomers))["game"]
    players = club.reread(game)["players"]
    assert [player["name"] for player in players] == ["Ann", "7", "Player 3"]
    assert [bool(player.get("guest")) for player in players] == [False, False, True]
    assert players[0]["id"] == ann


def test_a_missing_player_is_not_guessed_from_a_game_with_other_seats(app, club):
    last = club.play(players=["Ann", "Bob"])
    players = ["merged", last["players"][1]["id"]]
    answer = deal(Phone(app, club.key), club, players, after=last["id"], reseated=True)
    assert refusal(answer) == (422, "invalid")
    assert "seat 1" in body(answer)["detail"]
