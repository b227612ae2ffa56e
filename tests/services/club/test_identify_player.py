"""Choosing a name harms nobody."""

from datetime import timedelta

import pytest

from scorekeeper.refusals import Invalid
from scorekeeper.services.club import membership, roster
from scorekeeper.services.club.identify_player import choose_player, give_name
from scorekeeper.services.night import evening
from scorekeeper.store.phones import Role
from tests.table import G

pytestmark = pytest.mark.usefixtures("evening")


@pytest.fixture
def phone(store, club):
    """The phone of that browser as it is now. It joins when it is first asked for."""
    stored = membership.with_key(store, club.key).club
    return lambda browser="one": membership.admit(store, browser, stored, Role.MEMBER)


def ids(store, member):
    return {player.name: player.id for player in roster.everyone(store, member)}


def waiting(store, member):
    return sorted(player.name for player in evening.tonight(store, member).waiting)


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize(("is_here", "waits"), [(False, ["Mila"]), (True, ["Mia", "Mila"])])
def test_a_name_tapped_first_stays_in_the_club_and_waits_only_if_here(
    store, phone, typed, is_here, waits
):
    for name in ("Mia", "Mila"):
        roster.add(store, phone(), name)
    before = ids(store, phone())
    choose_player(store, phone(), before["Mia"], False)

    def mila(answer):
        if typed:
            return give_name(store, phone(), "mila", former_is_here=answer)
        return choose_player(store, phone(), before["Mila"], False, answer)

    doubt = mila(None)
    assert (doubt.former.name, doubt.chosen.name, doubt.own) == ("Mia", "Mila", None)
    assert (phone().player_id, waiting(store, phone())) == (before["Mia"], ["Mia"])
    assert mila(is_here) is None
    assert (phone().player_id, waiting(store, phone())) == (before["Mila"], waits)
    assert ids(store, phone()) == before


@pytest.mark.parametrize(("is_here", "waits"), [(False, ["Tom"]), (True, ["Tim", "Tom"])])
def test_a_name_typed_on_a_borrowed_phone_is_another_player(store, phone, is_here, waits):
    give_name(store, phone(), "Tim")
    tim = phone().player_id
    doubt = give_name(store, phone(), "Tom")
    assert (doubt.former.id, doubt.own.id, doubt.new_name) == (tim, tim, "Tom")
    assert ids(store, phone()) == {"Tim": tim}
    assert give_name(store, phone(), "Tom", True, is_here) is None
    assert ids(store, phone()) == {"Tim": tim, "Tom": phone().player_id}
    assert waiting(store, phone()) == waits


@pytest.mark.parametrize("proof", ["a game", "another phone"])
def test_someone_who_is_known_to_be_here_stays_unasked(store, club, phone, proof):
    give_name(store, phone(), "Tim")
    if proof == "a game":
        club.play(G, ["Tim", "Ann", "Bob", "Cy"])
    else:
        choose_player(store, phone("two"), phone().player_id, True)
    assert give_name(store, phone(), "Tom").former is None
    assert give_name(store, phone(), "Tom", True, former_is_here=False) is None
    assert {"Tim", "Tom"} <= set(waiting(store, phone()))


def test_a_phone_that_stayed_at_home_does_not_show_that_its_player_came(store, phone, time_machine):
    give_name(store, phone("at home"), "Mia")
    time_machine.shift(timedelta(days=7))
    choose_player(store, phone(), phone("at home").player_id, True)
    assert give_name(store, phone(), "Mila", True).former.name == "Mia"


def test_an_erased_player_cannot_be_taken_by_typing_the_stand_in(store, club, phone):
    owner = membership.with_key(store, club.owner_key)
    roster.erase(store, owner, club.play(G)["players"][0]["id"])
    with pytest.raises(Invalid, match="erased"):
        give_name(store, phone(), "former player 1")
    assert phone().player_id is None
