"""The engines of Safari and Firefox."""

import pytest
from selenium.webdriver.common.keys import Keys

from tests.browser.engines import firefox, webkit
from tests.browser.phones import SMALLEST, expect_stored
from tests.server import eventually
from tests.table import NAMES, G


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_whole_game_with_a_round_out_of_reach(engine, wifi, club, tmp_path):
    first, second, final = G.split("/")
    with engine(wifi.port, tmp_path) as phone:
        phone.open(f"/join/{club.key}")
        phone.open("/")
        phone.press("Start a game")
        for number, name in enumerate(NAMES[:4], 1):
            phone.control(f"Player {number}").send_keys(name)
        phone.press("Deal")
        phone.control("2 of spades")
        facts = "[innerWidth, innerHeight, document.documentElement.scrollHeight, isSecureContext]"
        assert phone.driver.execute_script(f"return {facts}") == [*SMALLEST, SMALLEST[1], False]
        phone.tap(first)
        phone.expect_status("Dee is eaten")
        phone.press("Start round 2")
        wifi.cut()
        phone.tap(second)
        phone.expect_status("Cy is eaten Not saved yet")
        wifi.mend()
        phone.press("Start the final")
        phone.tap(final)
        phone.expect_status("Ann wins")
        (game,) = club.ok("GET", "/games")["games"]
        expect_stored(club, game, G)
        phone.press("Play again")
        phone.expect_path(eventually(lambda: club.reread(game)["next"]))


def test_back_in_webkit_returns_to_the_game_and_not_to_the_open_menu(server, club, tmp_path):
    game = club.play()
    with webkit(server.port, tmp_path) as phone:
        phone.open(f"/join/{club.key}")
        phone.open(f"/games/{game['id']}")
        phone.press("Menu")
        phone.press("History")
        phone.expect_path("/history")
        phone.driver.back()
        phone.expect_path(game["id"])
        phone.tap("2S 3S 4S")
        expect_stored(club, game, "2S 3S 4S")


def test_firefox_shows_no_pad_before_its_script_and_keeps_what_is_typed(wifi, club, tmp_path):
    game = club.play()
    with firefox(wifi.port, tmp_path, wait_for_load=False) as phone:
        phone.open(f"/join/{club.key}")
        phone.control("Your name")
        wifi.scripts_pass.clear()
        phone.open(f"/games/{game['id']}")
        phone.control("Ann’s cards").send_keys("2s 3s")
        assert not phone.shown("2 of spades")
        wifi.scripts_pass.set()
        phone.control("Back to the keys")
        phone.driver.switch_to.active_element.send_keys(" 4s", Keys.ENTER)
        expect_stored(club, game, "2S 3S 4S")
