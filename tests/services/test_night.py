from collections import Counter

import pytest

from scorekeeper.services import arrivals, clock, membership, night, play
from scorekeeper.store.phones import Role
from tests.table import NAMES, G


@pytest.fixture
def member(store, club):
    return membership.with_key(store, club.key)


def phone_of(store, member, name):
    arrivals.say_who(store, membership.admit(store, name, member.club, Role.MEMBER), name)
    return membership.of_browser(store, name)[0]


def proposal(store, member, game):
    return night.tonight(store, member).rotation(play.load_game(store, member, game["id"]))


@pytest.mark.parametrize("people", [5, 6, 7, 8])
def test_rotation_gives_everyone_as_many_games(store, member, club, people):
    for name in NAMES[:people]:
        arrivals.add_to_queue(store, member, name)
    game, played = club.play(), Counter()
    for _ in range(people * 2):
        played.update(player["name"] for player in game["players"])
        names = proposal(store, member, club.go_on(game, G))
        game = club.ok("POST", f"/games/{game['id']}/rematch", {"players": names})
    assert played == dict.fromkeys(NAMES[:people], 8)


def test_the_first_eaten_gives_up_the_seat_unless_someone_went_home(store, member, club):
    game = club.play(G)
    arrivals.add_to_queue(store, member, "Eve")
    assert proposal(store, member, game) == ["Ann", "Bob", "Cy", "Eve"]
    arrivals.go_home(store, member, game["players"][0]["id"])
    assert proposal(store, member, game) == ["Eve", "Bob", "Cy", "Dee"]


def test_with_two_games_at_once_each_phone_lands_at_its_own(store, member, club):
    one, two = club.play(players=NAMES[:4]), club.play(players=NAMES[4:])
    ann, eve = phone_of(store, member, "Ann"), phone_of(store, member, "Eve")
    tonight = night.tonight(store, member)
    assert (tonight.landing(ann), tonight.landing(eve)) == (one["id"], two["id"])
    assert tonight.waiting == []


def test_a_phone_follows_its_own_table_or_its_player_and_a_tv_any_table(store, member, club):
    one, two = club.play(G, NAMES[:4]), club.play(G, NAMES[4:])
    ann, bob = (player["id"] for player in one["players"][:2])
    since = night.tonight(store, member).latest
    other = club.ok("POST", f"/games/{two['id']}/rematch", {"players": ["Eve", "Bob"]})

    def goes_to(player_id, tv=False):
        watching = play.load_game(store, member, one["id"])
        table = night.tonight(store, member).following(player_id, watching, since, tv)
        return table and table.id

    assert (goes_to(ann), goes_to(bob), goes_to(None, tv=True)) == (None, other["id"], other["id"])
    own = club.ok("POST", f"/games/{one['id']}/rematch", {"players": ["Cy", "Dee"]})
    assert (goes_to(ann), goes_to(bob), goes_to(None, tv=True)) == (
        own["id"],
        other["id"],
        own["id"],
    )


def test_a_phone_from_last_week_holds_no_seat_until_it_comes_back(store, member, monkeypatch):
    with monkeypatch.context() as last_week:
        then = clock.now(-7 * 24 * 60)
        last_week.setattr(clock, "now", lambda: then)
        ann = phone_of(store, member, "Ann")
    tonight = night.tonight(store, member)
    assert (tonight.with_phones, tonight.waiting) == ([], [])
    arrivals.check_in(store, ann)
    tonight = night.tonight(store, member)
    assert (tonight.with_phones, tonight.waiting[0].name) == ([ann.player_id], "Ann")
