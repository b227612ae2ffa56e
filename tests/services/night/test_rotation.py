from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.services import clock
from scorekeeper.services.club import identify_player, membership
from scorekeeper.services.night import attendance, rotation
from scorekeeper.services.play import changes
from scorekeeper.store.phones import Role
from tests.table import G2, NAMES, G


@pytest.fixture
def member(evening, store, club):
    return membership.with_key(store, club.key)


def phone_of(store, member, name):
    identify_player.give_name(store, membership.admit(store, name, member.club, Role.MEMBER), name)
    return membership.of_browser(store, name)[0]


def proposal(store, member, game):
    seated = rotation.tonight(store, member).rotation(changes.load_game(store, member, game["id"]))
    return [player.name for player in seated]


@pytest.mark.parametrize("people", [5, 6, 7, 8])
def test_rotation_gives_everyone_as_many_games(store, member, club, people):
    for name in NAMES[:people]:
        attendance.add_to_queue(store, member, name)
    game, played = club.play(), Counter()
    for _ in range(people * 2):
        played.update(player["name"] for player in game["players"])
        names = proposal(store, member, club.go_on(game, G))
        game = club.ok("POST", f"/games/{game['id']}/rematch", {"players": names})
    assert played == dict.fromkeys(NAMES[:people], 8)


def test_the_first_eaten_gives_up_the_seat_unless_someone_went_home(store, member, club):
    game = club.play(G)
    attendance.add_to_queue(store, member, "Eve")
    assert proposal(store, member, game) == ["Ann", "Bob", "Cy", "Eve"]
    attendance.go_home(store, member, game["players"][0]["id"])
    assert proposal(store, member, game) == ["Eve", "Bob", "Cy", "Dee"]


def test_with_two_games_at_once_each_phone_lands_at_its_own(store, member, club):
    one, two = club.play(players=NAMES[:4]), club.play(players=NAMES[4:])
    ann, eve = phone_of(store, member, "Ann"), phone_of(store, member, "Eve")
    tonight = rotation.tonight(store, member)
    assert (tonight.landing(ann), tonight.landing(eve)) == (one["id"], two["id"])
    assert tonight.waiting == []


def test_a_phone_whose_whole_table_got_up_lands_at_the_rematch(store, member, club):
    game, ann = club.play(G), phone_of(store, member, "Ann")
    rematch = club.ok("POST", f"/games/{game['id']}/rematch", {"players": NAMES[4:]})
    assert rotation.tonight(store, member).landing(ann) == rematch["id"]


def test_a_phone_follows_its_own_table_or_its_player(store, member, club):
    one, two = club.play(G, NAMES[:4]), club.play(G, NAMES[4:])
    ann, bob = (player["id"] for player in one["players"][:2])
    since = rotation.tonight(store, member).latest
    other = club.ok("POST", f"/games/{two['id']}/rematch", {"players": ["Eve", "Bob"]})

    def goes_to(player_id):
        watching = changes.load_game(store, member, one["id"])
        table = rotation.tonight(store, member).following(player_id, watching, since)
        return table and table.id

    assert (goes_to(ann), goes_to(bob)) == (None, other["id"])
    own = club.ok("POST", f"/games/{one['id']}/rematch", {"players": ["Cy", "Dee"]})
    assert (goes_to(ann), goes_to(bob)) == (own["id"], other["id"])


def test_a_phone_from_last_week_holds_no_seat_until_it_comes_back(store, member, monkeypatch):
    with monkeypatch.context() as last_week:
        then = clock.now(-7 * 24 * 60)
        last_week.setattr(clock, "now", lambda minutes=0: then)
        ann = phone_of(store, member, "Ann")
    tonight = rotation.tonight(store, member)
    assert (tonight.with_phones, tonight.waiting) == ([], [])
    attendance.check_in(store, ann)
    tonight = rotation.tonight(store, member)
    assert (tonight.with_phones, tonight.waiting[0].name) == ([ann.player_id], "Ann")


def test_a_seat_whose_player_has_gone_is_dropped_when_nobody_waits(store, member, club):
    game = club.ok("PATCH", f"/games/{club.play(G2)['id']}", {"left": [2]})
    assert proposal(store, member, game) == ["Ann", "Cy", "Dee"]


def test_a_small_table_grows_to_four_before_anyone_gets_up(store, member, club):
    game = club.play("2 3 4 | 5 6 7", NAMES[:2])
    for name, seated in (
        ("Cy", "Ann Bob Cy"),
        ("Dee", "Ann Bob Cy Dee"),
        ("Eve", "Ann Eve Cy Dee"),
    ):
        attendance.add_to_queue(store, member, name)
        assert proposal(store, member, game) == seated.split()


def test_an_older_game_that_still_runs_takes_nobody_from_the_rematch(store, member, club):
    club.play(players=NAMES)
    assert proposal(store, member, club.play(G)) == NAMES[:4]


def test_a_table_between_games_is_not_raided_by_another(store, member, club):
    one, _ = club.play(G, NAMES[:4]), club.play(G, NAMES[4:])
    assert proposal(store, member, one) == NAMES[:4]


def test_every_screen_follows_its_players_past_an_unfinished_game(store, member, club):
    dead = club.play("2 3 4")
    ann, since = phone_of(store, member, "Ann"), rotation.tonight(store, member).latest
    again = club.play(G)
    tonight, watching = (
        rotation.tonight(store, member),
        changes.load_game(store, member, dead["id"]),
    )
    assert tonight.landing(ann) == tonight.landing(member) == again["id"]
    assert tonight.on_show() == tonight.on_show(dead["id"]) == again["id"]
    assert rotation.game_to_return_to(store, ann) is None
    third = club.play()
    assert rotation.tonight(store, member).following(None, watching, since).id == third["id"]


def test_the_table_sits_on_past_six_in_the_morning(store, member, club, time_machine):
    time_machine.move_to(datetime(2026, 9, 19, 5, 55, tzinfo=UTC), tick=False)
    game, ann = club.play(), phone_of(store, member, "Ann")
    attendance.add_to_queue(store, member, "Eve")
    time_machine.shift(timedelta(minutes=10))
    tonight = rotation.tonight(store, member)
    assert tonight.landing(ann) == tonight.on_show() == game["id"]
    assert proposal(store, member, club.go_on(game, G)) == ["Ann", "Bob", "Cy", "Eve"]
    time_machine.shift(timedelta(hours=12))
    assert rotation.tonight(store, member).on_show() is None
