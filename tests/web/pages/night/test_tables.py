"""Several tables, dealt from their page."""

import re

import pytest

from tests.clients import Phone, words
from tests.table import G

pytestmark = pytest.mark.usefixtures("evening")
CROWD = [f"Name{number:02}" for number in range(33)]


@pytest.fixture
def path(club):
    return f"/clubs/{club.id}/tables"


def as_shown(page):
    """The form's fields, as a browser would send them untouched."""
    return {
        "player": re.findall(r'name="player" value="(\w+)" checked', page.text),
        "seen": re.search(r'name="seen" value="(\d+)"', page.text)[1],
        "way": "mixed",
    }


def deal(phone, path, newcomers=(), **fields):
    return phone.post(
        path, as_shown(phone.get(path)) | {"newcomers": "\n".join(newcomers)} | fields
    )


def running(club):
    games = club.ok("GET", "/games")["games"]
    return [game for game in reversed(games) if game["status"] == "playing"]


def names_at(game):
    return {player["name"] for player in game["players"]}


def test_one_tap_seats_everyone_once_however_often_it_lands(club, phone, path):
    fields = as_shown(phone.get(path)) | {"newcomers": "\r\n\r\n".join(CROWD[:13]), "target": 3}
    assert [phone.post(path, fields).location for _ in range(2)] == [path] * 2
    games = running(club)
    assert [(len(game["players"]), game["rules"]["deal"]) for game in games] == [
        (5, "reshuffle"),
        (4, "classic"),
        (4, "classic"),
    ]
    assert set().union(*map(names_at, games)) == set(CROWD[:13])
    assert club.ok("GET", "/nights/tonight")["target"] == 3
    assert re.findall(r"Table \d", words(phone.get(path))) == ["Table 1", "Table 2", "Table 3"]


def test_the_dealing_phone_goes_to_its_own_table(app, club, path):
    phone = Phone(app, club.key)
    phone.post(f"/clubs/{club.id}/who", {"name": "Ann"})
    went_to = deal(phone, path, CROWD[:11]).location
    (own,) = (game for game in running(club) if "Ann" in names_at(game))
    assert went_to == f"/games/{own['id']}"


def test_the_winners_meet_at_table_1_under_the_same_rules(club, phone, path):
    deal(phone, path, CROWD[:16], jokers="on")
    winners = {club.go_on(game, G)["players"][0]["name"] for game in running(club)}
    assert 'name="jokers" checked' in phone.get(path).text
    deal(phone, path, way="leaders")
    assert names_at(running(club)[0]) == winners
    assert re.search(rf"Table 1 Still playing (\w+, )*{min(winners)}", words(phone.get(path)))


def test_a_rematch_keeps_its_table_and_an_idle_table_leaves_the_floor(club, phone, path):
    def listed():
        return re.findall(r"Table (\d) (Still|\w+ wins)", words(phone.get(path)))

    deal(phone, path, CROWD[:8])
    first, second = (club.go_on(game, G) for game in running(club))
    again = club.ok("POST", f"/games/{second['id']}/rematch")
    assert listed() == [("1", f"{first['players'][0]['name']} wins"), ("2", "Still")]
    club.ok("POST", f"/games/{club.go_on(again, G)['id']}/rematch")
    assert listed() == [("2", "Still")]


def test_a_running_game_stays_on_the_floor_until_most_have_left_it(club, phone, path):
    club.play()
    club.play("", ["Dee", "Eve"])
    assert re.findall(r"Table \d Still playing (\w+)", words(phone.get(path))) == ["Ann", "Dee"]
    club.play("", ["Bob", "Cy"])
    assert re.findall(r"Table \d Still playing (\w+)", words(phone.get(path))) == ["Bob", "Dee"]


def test_those_still_playing_are_left_where_they_are(club, phone, path):
    club.play()
    deal(phone, path, CROWD[:8])
    assert [len(names_at(game) & set(CROWD)) for game in running(club)] == [0, 4, 4]


def test_tables_that_were_abandoned_can_be_dealt_anew(club, phone, path):
    deal(phone, path, CROWD[:8])
    for game in running(club):
        club.ok("PATCH", f"/games/{game['id']}", {"abandoned": True})
    deal(phone, path)
    assert len(running(club)) == 2


@pytest.mark.parametrize("count", [7, 33])
def test_too_few_or_too_many_are_told_and_keep_their_names(club, phone, path, count):
    text = words(deal(phone, path, CROWD[:count]), 422)
    assert f"take 8 to 32 people, not {count}" in text
    assert " ".join(CROWD[:count]) in text
    assert running(club) == []


def test_a_deal_from_an_old_list_asks_again(club, phone, path):
    fields = as_shown(phone.get(path)) | {"newcomers": "\n".join(CROWD[:8])}
    club.play()
    assert "dealt in the meantime" in words(phone.post(path, fields), 409)
    assert len(running(club)) == 1


def test_an_untouched_target_does_not_undo_another_phones(club, phone, path):
    club.ok("PATCH", "/nights/tonight", {"target": 5})
    deal(phone, path, CROWD[:8], target=0, was_target=0)
    assert club.ok("GET", "/nights/tonight")["target"] == 5


@pytest.mark.parametrize(("answer", "seated"), [("same", "Jürgen"), ("other", "jurgen")])
def test_a_name_close_to_a_regulars_is_asked_about(app, club, path, answer, seated):
    club.play(G, ["Jürgen", *CROWD[:3]])
    phone, typed = Phone(app, club.key), [*CROWD[:7], "jurgen"]
    asked = deal(phone, path, typed, player=[])
    assert (asked.status_code, "Is that who you mean by" in asked.text) == (409, True)
    assert running(club) == []
    deal(phone, path, typed, player=[], spelling=answer)
    assert set().union(*map(names_at, running(club))) == {*CROWD[:7], seated}
