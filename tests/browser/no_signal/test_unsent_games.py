"""Games that only the phone has: left unfinished, refused, or on a phone that was removed."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosted import (
    FIRST_WINS,
    SECOND_WINS,
    deal,
    fill_seats,
    follow,
    games_of,
    kept_files,
    names_in,
    open_anew,
    start_game,
    winner_of,
)
from tests.browser.phones import (
    button,
    expect_alert,
    expect_saved,
    expect_status,
    hit,
    kept_on,
    key,
    press,
    stored,
    tap,
    wait_for_script,
)
from tests.clients import Browser
from tests.server import eventually
from tests.table import G

# Both clicks in one go, so that a busy machine cannot part them. The button is kept between them.
BOUNCING_TAP = """(button) => {
    const click = () => new MouseEvent("click", { bubbles: true, detail: 1 });
    button.dispatchEvent(click());
    button.dispatchEvent(click());
}"""


def as_owner(hosted, club, path):
    """Straight at the app, so that it can be done while nginx is down."""
    assert Browser(hosted.app, club.owner_key).post(path).status_code == 303


def results(games):
    return [(names_in(game), winner_of(game)) for game in games]


def save_sheet(phone):
    with phone.expect_download() as saving:
        press(phone, "Save all finished games as one sheet")
    return saving.value.path().read_bytes()


def import_sheet(club, sheet):
    return club.ok("POST", "/import", data=sheet, headers={"Content-Type": "text/csv"})


@pytest.mark.parametrize(
    ("answer", "name"), [("Annie is Ann", "Ann"), ("Send it as a new game", "Annie")]
)
def test_games_of_a_merged_player_go_up_in_one_tap(hosted, club, answer, name):
    twin = club.play(FIRST_WINS, players=["Annie", "Dee"])["players"][0]["id"]
    game = club.play(G)
    phone = hosted.visit(club, game)
    with hosted.out_of_reach():
        follow(phone, "Change players")
        fill_seats(phone, "Annie", "Bob")
        deal(phone)
        tap(phone, FIRST_WINS)
        press(phone, "Play again")
        tap(phone, SECOND_WINS)
        follow(phone, "Change players")
        fill_seats(phone, "Cy", "Dee")
        deal(phone)
        tap(phone, FIRST_WINS)
        merge = {"into": game["players"][0]["id"]}
        owner = {"Authorization": f"Bearer {club.owner_key}"}
        assert hosted.app.request(
            "POST", f"/api/players/{twin}/merge", json=merge, headers=owner
        ).ok
    expect_alert(phone, "Annie is no longer in the club")
    assert results(games_of(club, 3)[2:]) == [(["Cy", "Dee"], "Cy")]
    press(phone, answer)
    games = results(games_of(club, 5)[2:])
    # Games of one second are listed as they arrived, so this one can be in any place.
    games.remove((["Cy", "Dee"], "Cy"))
    assert games == [([name, "Bob"], name), ([name, "Bob"], "Bob")]
    expect_saved(phone)
    expect_status(phone, "Cy wins")


@pytest.mark.parametrize("is_imported_first", [True, False])
def test_a_deleted_game_holds_up_no_other_and_counts_once_with_its_sheet(
    hosted, club, is_imported_first
):
    game = club.play("2S 3S 4S", players=["Ann", "Bob"])
    phone = hosted.visit(club, game)
    with hosted.out_of_reach():
        tap(phone, "8C 9C KC")
        press(phone, "Play again")
        tap(phone, SECOND_WINS)
        as_owner(hosted, club, f"/games/{game['id']}/delete")
        phone.goto("/unsent")
        sheet = save_sheet(phone)
        follow(phone, "Back to my table")
    expect(button(phone, "Send it as a new game")).to_be_visible()
    assert [winner_of(each) for each in games_of(club, 1)] == ["Bob"]
    if is_imported_first:
        assert import_sheet(club, sheet)["added"] == 1
    press(phone, "Send it as a new game")
    expect_saved(phone)
    assert import_sheet(club, sheet)["added"] == 0
    assert sorted(stored(club, each) for each in games_of(club, 2)) == [FIRST_WINS, SECOND_WINS]


def test_a_game_that_was_put_aside_is_tried_again_or_removed(hosted, club):
    game = club.play(players=["Ann", "Bob"])
    phone = hosted.visit(club, game)
    with hosted.out_of_reach():
        tap(phone, FIRST_WINS)
        as_owner(hosted, club, f"/games/{game['id']}/delete")
    press(phone, "Keep it on this phone")
    follow(phone, "1 game is only on this phone")
    press(phone, "Try again", "Keep it on this phone")
    follow(phone, "1 game is only on this phone")
    with phone.expect_download():
        press(phone, "Save as a score sheet")
    button(phone, "Remove from this phone").evaluate(BOUNCING_TAP)
    press(phone, "Yes, remove it for good")
    expect_status(phone, "No game is waiting")


def test_a_deal_by_mistake_is_removed_and_the_nights_end_goes_up_from_home(hosted, club, phone):
    with hosted.out_of_reach():
        phone = open_anew(phone)
        start_game(phone, "Ann", "Bobb")
        phone.goto("/unsent")
        press(phone, "Remove from this phone", "Yes, remove it for good")
        expect_status(phone, "No game is waiting")
        follow(phone, "Home")
        start_game(phone, "Cy", "Dee")
        tap(phone, SECOND_WINS)
        press(phone, "End the night")
        phone.goto("about:blank")
    phone.goto("/")
    eventually(lambda: club.ok("GET", "/nights/tonight")["ended"])
    assert results(games_of(club, 2)[1:]) == [(["Cy", "Dee"], "Dee")]


def remove_first_phone(hosted, club):
    as_owner(hosted, club, f"/clubs/{club.id}/phones/1/remove")


def test_a_removed_phone_keeps_only_its_unsent_games_and_saves_them(hosted, club, phone):
    with hosted.out_of_reach():
        phone = open_anew(phone)
        start_game(phone, '=Lee, "Jr"', "Yan")
        tap(phone, FIRST_WINS)
        press(phone, "Play again")
        tap(phone, "2S 3S 4S | 2H 3H 5H")
        remove_first_phone(hosted, club)
    expect_status(phone, "This phone is no longer in the club")
    eventually(lambda: not kept_files(phone))
    memory = str(kept_on(phone))
    assert ("Yan" in memory, "Dee" in memory) == (True, False)
    expect(button(phone, "Remove from this phone")).to_have_count(0)

    report = import_sheet(club, save_sheet(phone))
    assert (report["added"], report["undated"]) == (2, 0)
    assert [winner_of(game) for game in games_of(club, 3)[1:]] == ['=Lee, "Jr"'] * 2

    for _ in range(2):
        hit(button(phone, "Remove from this phone").first)
        press(phone, "Yes, remove it for good")
    expect_status(phone, "No game is waiting")
    assert kept_on(phone) == []


@pytest.mark.parametrize("is_imported_first", [True, False])
def test_a_removed_phone_joins_again_and_its_games_count_once_with_their_sheet(
    hosted, club, phone, is_imported_first
):
    with hosted.out_of_reach():
        phone = open_anew(phone)
        start_game(phone, "Ann", "Zoë")
        tap(phone, FIRST_WINS)
        press(phone, "Play again")
        tap(phone, SECOND_WINS)
        remove_first_phone(hosted, club)
    sheet = save_sheet(phone)
    if is_imported_first:
        assert import_sheet(club, sheet)["added"] == 2
    phone.goto(f"/join/{club.key}")
    wait_for_script(phone)
    phone.goto("/unsent")
    expect_status(phone, "No game is waiting")
    assert import_sheet(club, sheet)["added"] == 0
    assert [winner_of(game) for game in games_of(club, 3)[1:]] == ["Ann", "Zoë"]


def test_a_removed_phone_with_nothing_unsent_forgets_everything(hosted, club, phone):
    remove_first_phone(hosted, club)
    expect(key(phone, "2S").or_(button(phone, "Play again"))).to_have_count(0)
    eventually(lambda: not kept_on(phone))
    eventually(lambda: not kept_files(phone))
    assert phone.evaluate("navigator.serviceWorker.getRegistrations()") == []
