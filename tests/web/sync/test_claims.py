"""A guest who turns out to be a player."""

from datetime import timedelta

import pytest

from scorekeeper import cli
from tests.clients import Club, InProcess, Phone, words
from tests.formats.files import counts, send
from tests.table import G1, G
from tests.web.outbox import Outbox
from tests.web.people import seated

pytestmark = pytest.mark.usefixtures("evening")
AS_GUEST, AS_PIA = ["Player 4", "Ann", "Bob", "Cy"], ["Pia", "Ann", "Bob", "Cy"]
DEAL = {"key": "new-1", "after": "", "ago": 0, "rules": {}, "dealer": 1}


@pytest.fixture
def won(club, outbox):
    """A game that Player 4 has won, and in which Cy was eaten first."""
    return club.go_on(club.reread(outbox.start([4, "Ann", "Bob", "Cy"])["game"]), G)


@pytest.fixture
def guest(won):
    return won["players"][0]["id"]


@pytest.fixture
def pia(app, club, won):
    return Outbox(app, club, "Pia")


def seats(club):
    return [seated(game) for game in club.ok("GET", "/games")["games"][::-1]]


def wins(club):
    return {p["name"]: p["wins"] for p in club.ok("GET", "/nights/tonight")["players"] if p["wins"]}


def play_again_with_pia_for_cy(outbox, won):
    players = [outbox.ids["Pia"] if p["name"] == "Cy" else p["id"] for p in won["players"]]
    return outbox.deal(won, players=players)["game"]


def test_a_seat_is_offered_with_its_last_cards_also_once_the_next_game_is_dealt(outbox, won, guest):
    outbox.deal(won)
    (offered,) = outbox.club["guests"]
    assert (offered["id"], offered["claimedBy"]) == (guest, None)
    assert offered["cards"] == ["4H", "5S", "6D"]


@pytest.mark.parametrize("claims_first", [False, True])
def test_the_win_is_hers_and_she_sits_once_whenever_play_again_comes(
    club, outbox, won, guest, pia, claims_first
):
    if claims_first:
        pia.claim(guest)
    play_again_with_pia_for_cy(outbox, won)
    pia.claim(guest)
    assert (seats(club), wins(club)) == ([AS_PIA, AS_PIA], {"Pia": 1})
    assert outbox.here == sorted(AS_PIA)


def test_a_deal_that_still_names_the_guest_seats_her_and_answers_so(outbox, won, guest, pia):
    pia.claim(guest)
    assert seated(outbox.deal(won)["game"]) == AS_PIA


def test_a_late_copy_of_a_claim_does_not_undo_its_undo(club, guest, pia):
    first = pia.claim(guest, key="mine")
    pia.claim(guest, mine=False)
    assert pia.claim(guest, key="mine") == first
    assert wins(club) == {"Player 4": 1}


def test_a_claimed_guest_waits_for_no_seat(outbox, guest, pia):
    pia.claim(guest)
    outbox.is_here(guest, True)
    outbox.post("table", {**DEAL, "players": [*outbox.ids.values()], "waiting": [guest]})
    assert outbox.here == sorted(AS_PIA)


@pytest.mark.parametrize("claims_first", [False, True])
def test_she_sits_at_one_of_several_tables(club, outbox, guest, pia, claims_first):
    ids = outbox.ids
    if claims_first:
        pia.claim(guest)
    other = {"players": [ids["Pia"], ids["Bob"]], "rules": {}, "dealer": 1}
    outbox.post("table", {**DEAL, "players": [guest, ids["Ann"]], "others": [other]})
    pia.claim(guest)
    assert seats(club) == [AS_PIA, ["Player 4", "Ann"], ["Pia", "Bob"]]


def test_the_same_claim_twice_changes_nothing_more(club, guest, pia):
    for mine in (True, False):
        pia.claim(guest, mine)
        before = club.ok("GET", "/export.json")
        pia.claim(guest, mine)
        assert club.ok("GET", "/export.json") == before


def test_a_seat_is_the_first_phones_and_only_that_one_gives_it_back(app, club, guest, pia):
    eve = Outbox(app, club, "Eve")
    pia.claim(guest)
    for mine in (True, False):
        assert "just given that seat a name" in eve.claim(guest, mine, 422)["detail"]
    pia.claim(guest, mine=False)
    eve.claim(guest)
    assert wins(club) == {"Eve": 1}


@pytest.mark.parametrize("cy_stays", [True, False])
def test_a_wrong_claim_is_undone(club, outbox, won, guest, pia, cy_stays):
    play_again_with_pia_for_cy(outbox, won)
    outbox.is_here(won["players"][3]["id"], cy_stays)
    before = seats(club), wins(club), outbox.here
    pia.claim(guest)
    assert seats(club)[1][3] == ("Cy" if cy_stays else "Player 2")
    pia.claim(guest, mine=False)
    assert (seats(club), wins(club), outbox.here) == before


@pytest.mark.parametrize("sheet", [G1, G])
def test_cards_that_were_entered_under_her_name_stay_hers(club, outbox, won, guest, pia, sheet):
    game = club.go_on(club.reread(play_again_with_pia_for_cy(outbox, won)), sheet)
    before = seats(club), wins(club), outbox.here
    pia.claim(guest)
    assert seats(club) == [AS_PIA, ["Cy", "Ann", "Bob", "Pia"]]
    assert club.reread(game)["rounds"] == game["rounds"]
    pia.claim(guest, mine=False)
    assert (seats(club), wins(club), outbox.here) == before


def test_a_claim_is_undone_also_when_that_arrives_on_another_day(club, guest, pia, time_machine):
    pia.claim(guest)
    time_machine.shift(timedelta(days=2))
    pia.claim(guest, mine=False)
    assert (seats(club), pia.here) == ([AS_GUEST], [])


def test_a_new_guest_has_none_of_the_wins_of_one_who_went_home(app, club, outbox, won, guest):
    game = outbox.start([4, "Ann", "Bob", "Cy"], gone=[guest])["game"]
    Outbox(app, club, "Eve").claim(game["players"][0]["id"])
    assert (seats(club)[1][0], wins(club)) == ("Eve", {"Player 4": 1})


def test_only_a_named_phone_that_came_later_claims_and_only_its_clubs_guest(
    app, club, outbox, won, guest, pia
):
    assert "Give your name" in outbox.claim(guest, status=422)["detail"]
    assert "sat in the same game" in Outbox(app, club, "Ann").claim(guest, status=422)["detail"]
    Outbox(app, Club(InProcess(app)), "Eve").claim(guest, status=422)
    pia.claim(won["players"][1]["id"], status=422)
    assert seats(club) == [AS_GUEST]


@pytest.mark.parametrize("path", ["/export.csv", "/export.json"])
def test_the_games_are_sound_and_open_from_an_export(
    app, store, club, outbox, won, guest, pia, path
):
    club.go_on(club.reread(play_again_with_pia_for_cy(outbox, won)), G)
    pia.claim(guest)
    export, other = club.call("GET", path).data, Club(InProcess(app))
    assert (counts(send(other, export)), counts(send(club, export))) == ((2, 0), (0, 2))
    assert (seats(other), wins(other)) == (seats(club), {"Pia": 1, "Cy": 1})
    assert "Player 4" in words(pia.phone.get(f"/games/{won['id']}/sheet"))
    assert not cli.main(["check", "--data-dir", str(store.path.parent)])


def test_a_claim_follows_a_merge(app, club, guest, pia):
    into = club.play("", ["Pia B", "Eve"])["players"][0]["id"]
    pia.claim(guest)
    Phone(app, club.owner_key).post(f"{pia.url}/roster/{pia.ids['Pia']}/merge?into={into}")
    assert wins(club) == {"Pia B": 1}
    pia.claim(guest, mine=False)
    assert wins(club) == {"Player 4": 1}
