"""The engines of Safari and Firefox."""

from selenium.webdriver.common.keys import Keys

from tests.browser.engines import ORIGIN, firefox, webkit
from tests.browser.phones import SMALLEST, expect_stored
from tests.clients import Club
from tests.server import eventually
from tests.table import NAMES

FIRST_ROUND, FINAL = "2S 3S 4S | 3H 5H 6H | 8C 9C KC", "2H 6S 7S | 3D 8H 9H"


def play_a_game_with_a_round_out_of_reach(phone, wifi, club):
    """Gives the rematch, which is then on the screen."""
    phone.open(f"/join/{club.key}")
    # Leaving sooner would cancel the loading of scripts that the next page shares.
    phone.wait_for_script()
    phone.open(f"/clubs/{club.id}/")
    phone.wait_for_script()
    phone.press("Start a game")
    phone.control("Add a guest")
    for number, name in enumerate(NAMES[:3], 1):
        phone.control(f"Player {number}").send_keys(name)
    phone.press("Start game")
    phone.control("2 of spades")
    facts = "[innerWidth, innerHeight, document.documentElement.scrollHeight, isSecureContext]"
    assert phone.driver.execute_script(f"return {facts}") == [*SMALLEST, SMALLEST[1], False]
    wifi.cut()
    phone.tap(FIRST_ROUND)
    phone.expect_status("Cy is eaten Not saved yet")
    wifi.mend()
    phone.press("Start the final")
    phone.tap(FINAL)
    phone.expect_status("Ann wins")
    (game,) = club.ok("GET", "/games")["games"]
    expect_stored(club, game, f"{FIRST_ROUND} / {FINAL}")
    phone.press("Play again")
    rematch = eventually(lambda: club.reread(game)["next"])
    phone.expect_path(rematch)
    return club.reread({"id": rematch})


def test_webkit_plays_an_evening_and_goes_back_to_the_game_not_the_open_menu(wifi, club, tmp_path):
    with webkit(wifi.port, tmp_path) as phone:
        game = play_a_game_with_a_round_out_of_reach(phone, wifi, club)
        phone.press("Menu")
        phone.press("History")
        phone.expect_path("/history")
        phone.driver.back()
        phone.expect_path(game["id"])
        phone.tap("2S 3S 4S")
        expect_stored(club, game, "2S 3S 4S")


def test_firefox_keeps_what_is_typed_before_its_script_and_plays_an_evening(wifi, club, tmp_path):
    other = Club(club.transport)
    game = other.play()
    with firefox(wifi.port, tmp_path) as phone:
        phone.open("/rules")
        # Before the name's page, which would leave the same script in the cache.
        wifi.scripts_pass.clear()
        for path, lands in ((f"/join/{other.key}", "/who"), (f"/games/{game['id']}", game["id"])):
            # The driver's own way to open a page would wait for the script.
            go = "setTimeout(() => location.assign(arguments[0]))"
            phone.driver.execute_script(go, ORIGIN + path)
            phone.expect_path(lands)
        # Firefox calls a control displayed while the page still waits for its styles.
        painted = "return performance.getEntriesByName('first-contentful-paint').length"
        eventually(lambda: phone.driver.execute_script(painted), what="the first paint")
        phone.control("Ann’s cards").send_keys("2s 3s")
        assert not phone.shown("2 of spades")
        wifi.scripts_pass.set()
        phone.control("Back to the keys")
        phone.driver.switch_to.active_element.send_keys(" 4s", Keys.ENTER)
        expect_stored(other, game, "2S 3S 4S")

        play_a_game_with_a_round_out_of_reach(phone, wifi, club)
