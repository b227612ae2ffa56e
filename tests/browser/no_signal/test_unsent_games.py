"""Games that only the phone has: left unfinished, refused, or on a phone that was removed."""

from playwright.sync_api import expect

from tests.browser.hosted import (
    FIRST_WINS,
    SECOND_WINS,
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
    expect_status,
    expect_stored,
    expect_tray,
    hit,
    kept_on,
    key,
    press,
    tap,
)
from tests.clients import Browser, body
from tests.server import eventually
from tests.table import G

# Both clicks in one go, so that a busy machine cannot part them. The button is kept between them.
BOUNCING_TAP = """(button) => {
    const click = () => new MouseEvent("click", { bubbles: true, detail: 1 });
    button.dispatchEvent(click());
    button.dispatchEvent(click());
}"""


def test_a_game_of_a_merged_player_is_shown_with_its_cause_and_mended(hosted, club):
    twin = club.play(FIRST_WINS, players=["Annie", "Eve"])["players"][0]["id"]
    game = club.play(G)
    phone = hosted.visit(club, game)
    with hosted.out_of_reach():
        phone = open_anew(phone)
        start_game(phone, "Annie", "Bob")
        tap(phone, FIRST_WINS)
        press(phone, "Play again")
        tap(phone, SECOND_WINS)
        merge = {"into": game["players"][0]["id"]}
        headers = {"Authorization": f"Bearer {club.owner_key}"}
        assert hosted.app.request(
            "POST", f"/api/players/{twin}/merge", json=merge, headers=headers
        ).ok
    expect_alert(phone, "The player in seat 1 is no longer in the club, or was merged")
    follow(phone, "Mend or save the game")
    expect_alert(phone, "The player in seat 1 is no longer in the club, or was merged")
    expect_status(phone, "A game needs your answer")
    press(phone, "Change the players", "Save")
    expect_alert(phone, "A name cannot be empty.")
    press(phone, "Ann", "Save")
    expect_status(phone, "No game is waiting")
    games = games_of(club, 4)[2:]
    assert [(names_in(g), winner_of(g)) for g in games] == [
        (["Ann", "Bob"], w) for w in ("Ann", "Bob")
    ]


def test_games_that_were_left_are_removed_or_finished_and_the_night_is_ended(hosted, club, phone):
    with hosted.out_of_reach():
        phone = open_anew(phone)
        start_game(phone, "Ann", "Bobb")
        phone = open_anew(phone)
        follow(phone, "1 game is only on this phone")
        press(phone, "Remove from this phone", "Yes, remove it for good")
        expect_status(phone, "No game is waiting")

        phone = open_anew(phone)
        start_game(phone, "Ann", "Bob")
        tap(phone, "2S 3S 4S")
        phone = open_anew(phone)
        start_game(phone, "Cy", "Dee")
        tap(phone, SECOND_WINS)
        phone = open_anew(phone)
        follow(phone, "2 games are only on this phone")
        follow(phone, "Finish the game")
        expect_tray(phone, "Bob’s cards")
        tap(phone, "8C 9C KC")
        press(phone, "End the night")
        phone = open_anew(phone)
    eventually(lambda: phone.wait_for_timeout(50) or club.ok("GET", "/nights/tonight")["ended"])
    assert [winner_of(game) for game in games_of(club, 3)[1:]] == ["Ann", "Dee"]


def remove_first_phone(hosted, club):
    """Straight at the app, so that it can be done while nginx is down."""
    owner = Browser(hosted.app, club.owner_key)
    assert owner.post(f"/clubs/{club.id}/phones/1/remove").status_code == 303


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

    with phone.expect_download() as saving:
        press(phone, "Save all finished games as one sheet")
    sheet = saving.value.path().read_bytes()
    answer = club.call("POST", "/import", data=sheet, headers={"Content-Type": "text/csv"})
    assert (body(answer).get("added"), body(answer).get("undated")) == (2, 0), answer.text
    assert [winner_of(game) for game in games_of(club, 3)[1:]] == ['=Lee, "Jr"'] * 2

    for _ in range(2):
        hit(button(phone, "Remove from this phone").first)
        press(phone, "Yes, remove it for good")
    expect_status(phone, "No game is waiting")
    assert kept_on(phone) == []


def test_games_saved_for_an_import_do_not_also_go_up_unasked(hosted, club, phone):
    with hosted.out_of_reach():
        phone = open_anew(phone)
        start_game(phone, "Ann", "Bob")
        tap(phone, FIRST_WINS)
        press(phone, "Play again")
        tap(phone, SECOND_WINS)
        remove_first_phone(hosted, club)
    with phone.expect_download():
        press(phone, "Save all finished games as one sheet")
    phone.goto(f"/join/{club.key}")
    phone.goto("/")
    follow(phone, "A game needs your answer")
    expect(phone.get_by_text("This game was saved as a score sheet")).to_have_count(2)
    button(phone, "Remove from this phone").first.evaluate(BOUNCING_TAP)
    expect(phone.get_by_text("This game was saved as a score sheet")).to_have_count(2)
    press(phone, "Yes, remove it for good", "It was not imported: send it")
    expect_status(phone, "No game is waiting")
    assert [winner_of(game) for game in games_of(club, 2)] == ["Ann", "Bob"]


def test_a_removed_phone_that_joins_again_sends_its_games(hosted, club, phone):
    with hosted.out_of_reach():
        press(phone, "Play again")
        tap(phone, "2S 3S 4S")
        remove_first_phone(hosted, club)
    expect_status(phone, "This phone is no longer in the club")
    phone.goto(f"/join/{club.key}")
    eventually(lambda: len(games_of(club, 1)) == 2)
    expect_stored(club, games_of(club, 1)[1], "2S 3S 4S")


def test_a_removed_phone_with_nothing_unsent_forgets_everything(hosted, club, phone):
    remove_first_phone(hosted, club)
    expect(key(phone, "2S").or_(button(phone, "Play again"))).to_have_count(0)
    eventually(lambda: not kept_on(phone))
    eventually(lambda: not kept_files(phone))
    assert phone.evaluate("navigator.serviceWorker.getRegistrations()") == []
