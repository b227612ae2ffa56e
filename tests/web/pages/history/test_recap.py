"""One game's full sheet, and its odds."""

import random
import re
from urllib.parse import unquote

import pytest

from scorekeeper.game.rules import PLAYERS
from scorekeeper.services.club import membership
from scorekeeper.stats.chance.pool import count_deals
from scorekeeper.store.phones import Role
from tests.clients import Club, InProcess, Phone, words
from tests.formats.files import as_csv, by_name, counts, rows_of, send
from tests.history import add_games, random_game
from tests.table import ANN, BOB, G1, G2, NAMES, G


def sheet_of(phone, game):
    return phone.get(f"/games/{game['id']}/sheet")


def test_the_sheet_of_a_finished_game(club, phone):
    game = club.play(G)
    page = sheet_of(phone, game)
    text = words(page)
    assert re.search("Ann wins .* Ann 1st .* 39 Bob 2nd .* 53 Cy 3rd .* 49 Dee 4th .* 30", text)
    for fact in (
        "Round Ann Bob Cy Dee 1 9 14 16 30 eaten 2 24 34 49 eaten 3 39 53 eaten",
        "Dealer Ann Classic",
        "Odds before the final Ann about 85% won Bob about 15%",
        "2 ♠ 3 ♠ 4 ♠ Ann Very lucky · about 95%",
        "8 ♣ 9 ♣ K ♣ Dee Very unlucky · under 5%",
    ):
        assert fact in text
    assert f'href="/games/{game["id"]}#fix-2-3"' in page.text


def test_a_game_from_paper_names_no_dealer_and_can_still_be_played_on(app, club, phone):
    send(club, as_csv(rows_of(date="2026-03-06")))
    (game,) = club.ok("GET", "/games")["games"]
    page = sheet_of(phone, game)
    assert "The game is copied from a score sheet." in words(page)
    assert not re.search("Dealer|deals[.]", words(page))
    assert unquote(page.text).count('"startPlayer":false') == 4

    archive, other = club.ok("GET", "/export.json"), Club(InProcess(app))
    assert archive["games"][0]["log"][0]["entries"][0]["dealer"] is None
    assert counts(send(other, archive)) == (1, 0)
    assert by_name(other.ok("GET", "/export.json"))["games"] == by_name(archive)["games"]

    club.send(game, {(1, ANN): None}, seen=game["version"], resolve="replay")
    assert "Ann shuffles all 52 cards" in words(phone.get(f"/games/{game['id']}"))
    assert (game["dealer"], club.ok("POST", f"/games/{game['id']}/rematch")["dealer"]) == (ANN, BOB)


def test_only_the_owner_is_offered_deleting_and_only_a_result_goes_to_bg_stats(app, club, phone):
    running, finished = club.play(G2), club.play(G)
    assert "/delete" not in sheet_of(phone, finished).text
    assert f"/games/{running['id']}/delete" in sheet_of(Phone(app, club.owner_key), running).text
    assert "bgstatsapp.com" in sheet_of(phone, finished).text
    assert "bgstatsapp.com" not in sheet_of(phone, running).text


@pytest.mark.parametrize("players", PLAYERS)
def test_a_sheet_opens_at_every_step_of_any_game(store, club, phone, players):
    hands = random_game(random.Random(players), players).split("|")
    steps = sorted({0, 1, players, players + 1, len(hands) - 2, len(hands) - 1, len(hands)})
    played = [("2026-03-06T19:00:00Z", NAMES[:players], "|".join(hands[:n])) for n in steps]
    for count, game_id in zip(steps, add_games(store, club, played), strict=True):
        text = words(phone.get(f"/games/{game_id}/sheet"))
        assert len(re.findall("(?:ucky|Middling) ·", text)) == min(count, len(hands))
        assert ("Totals by round" in text) == (count >= players)


def test_the_log_names_the_player_else_the_phone_else_the_api(app, club, phone):
    game = club.play()
    named = Phone(app, club.key)
    named.post(f"/clubs/{club.id}/who", {"name": "Cy"})
    for sender in (phone, named):
        sender.post(f"/games/{game['id']}/abandon", {"resume": ""} if sender is named else {})
    assert re.search(
        r"Log \w+ \d+, \d+ · \d+:\d\d .M · The API or an import The game starts, and Ann deals\. "
        r".* · Phone 1 The game is abandoned\. .* · Cy The game is resumed\.",
        words(sheet_of(phone, game)),
    )


def test_a_correction_changes_the_odds_and_is_in_the_log(club, phone):
    game = club.play(G)
    club.send(game, {(2, ANN): "QS QH QC"}, seen=game["version"])
    text = words(sheet_of(phone, game))
    assert "Round 2: Ann’s 2♥ 6♠ 7♠ is corrected to Q♠ Q♥ Q♣." in text
    assert "Ann about 10% Bob about 90% won" in text


def test_odds_are_given_while_a_final_waits(club, phone):
    def odds(game):
        return phone.get(f"/games/{game['id']}/odds").json

    abandoned = club.ok("PATCH", f"/games/{club.play(G2)['id']}", {"abandoned": True})
    tied = club.play("2 3 4 | 2 3 4", NAMES[:2])
    assert [odds(game) for game in (club.play(G1), club.play(G), abandoned, tied)] == [{}] * 4
    assert odds(club.play(G2)) == {str(ANN): "about 85%", str(BOB): "about 15%"}


def test_a_tv_gets_the_odds_but_not_the_sheet(app, store, club):
    game, tv = club.play(G2), Phone(app)
    membership.admit(store, "tv", membership.with_key(store, club.key).club, Role.TV)
    with tv.client.session_transaction() as session:
        session["browser"] = "tv"
    assert len(tv.get(f"/games/{game['id']}/odds").json) == 2
    assert sheet_of(tv, game).status_code == 403


def test_odds_are_counted_once_and_never_for_a_hand(club, phone):
    count_deals.cache_clear()
    game = club.play(G2)
    phone.get(f"/games/{game['id']}")
    assert count_deals.cache_info().misses == 0
    for _ in range(3):
        phone.get(f"/games/{game['id']}/odds")
    club.go_on(game, G.removeprefix(G2))
    assert count_deals.cache_info()[:2] == (2, 1)
