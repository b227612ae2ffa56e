"""Whatever named a deleted player still opens."""

import random
from itertools import pairwise

import pytest

from scorekeeper.game.journal import SeatGiven
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import with_key
from scorekeeper.services.play import changes, game_edits
from scorekeeper.store.file import checking
from tests.clients import Club, InProcess, Phone, words
from tests.table import G1
from tests.web.people import seated

pytestmark = pytest.mark.usefixtures("evening")


def id_of(store, member, name):
    return next(player.id for player in roster.everyone(store, member) if player.name == name)


def import_file(club, text, kind, query=""):
    return club.ok("POST", f"/import{query}", data=text, content_type=kind)


@pytest.mark.parametrize("seed", range(8))
def test_after_any_givings_each_seat_passes_through_the_remaining_holders(app, store, club, seed):
    chance, member = random.Random(seed), with_key(store, club.key)
    game = club.play(G1, ["Ann", "Katya", "Cy", "Dee"])
    held = {seat: [name] for seat, name in enumerate(seated(game), 1)}
    for turn in range(12):
        now = {names[-1] for names in held.values()}
        seat, name = chance.randint(1, 2), chance.choice(sorted({"Katya", "Eve", "Flo"} - now))
        if turn == 11 or (turn == 10 and "Katya" in now):
            seat = next((s for s, names in held.items() if names[-1] == "Katya"), seat)
            name = f"Kate {turn}"
        game_edits.give_seat(store, member, game["id"], seat, name, True)
        held[seat].append(name)
    before, katya = club.reread(game), id_of(store, member, "Katya")

    roster.delete(store, member, katya)

    assert club.reread(game) == before
    names = roster.names(store, member)
    told = game_edits.told(changes.load_game(store, member, game["id"]))
    given = [e for change in told.changes for e in change.entries if isinstance(e, SeatGiven)]
    for seat, holders in held.items():
        left = [name for name in holders if name != "Katya"]
        passed = [(names[e.old], names[e.new]) for e in given if e.seat == seat]
        assert passed == [pair for pair in pairwise(left) if pair[0] != pair[1]]
    with store.read() as db:
        assert not list(checking.faults(db))
    archive = club.call("GET", "/export.json").text
    assert katya not in archive
    assert import_file(Club(InProcess(app)), archive, "application/json")["added"] == 1


def test_their_phone_stays_in_the_club_and_its_hands_in_the_log(app, store, club):
    game, member, phone = club.play(), with_key(store, club.key), Phone(app, club.key)
    phone.post(f"/clubs/{club.id}/who", {"name": "Katya"})
    phone.post(f"/games/{game['id']}/hands", {"seen": game["version"], "hand-1-1": "2 3 5"})
    earlier, katya = club.call("GET", "/export.json").text, id_of(store, member, "Katya")
    roster.delete(store, member, katya)
    assert "Phone 1 Round 1: Ann lays" in words(phone.get(f"/games/{game['id']}/sheet"))
    archive = club.call("GET", "/export.json").text
    assert katya not in archive
    assert import_file(Club(InProcess(app)), archive, "application/json")["added"] == 1
    assert import_file(club, earlier, "application/json")["added"] == 0


def test_a_replaced_game_that_comes_back_brings_its_deleted_player(store, club):
    sheet = "date,round,player,cards\n2026-03-06,1,Katya,2 3 4\n2026-03-06,1,Yan,5 6 7\n"
    member = with_key(store, club.key)
    import_file(club, sheet, "text/csv")
    second = import_file(club, sheet.replace("5 6 7", "5 6 8"), "text/csv", "?similar=replace")
    (game,) = club.ok("GET", "/games")["games"]
    game_edits.give_seat(store, member, game["id"], 1, "Kate", True)
    roster.delete(store, member, id_of(store, member, "Katya"))
    club.ok("DELETE", f"/imports/{second['import']}?changed=undo", key=club.owner_key)
    assert seated(club.reread(game)) == ["Katya", "Yan"]
