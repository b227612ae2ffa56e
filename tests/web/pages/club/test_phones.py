import pytest

from scorekeeper.refusals import Forbidden, NotFound
from scorekeeper.services.club import membership, phones
from scorekeeper.store.phones import Role
from tests.clients import Phone, words
from tests.web.cast import PHONES
from tests.web.pressing import press


def at(cast, who, action):
    return f"{cast.url}/phones/{PHONES[who]}/{action}"


def standing(cast, phone):
    """What the club takes this phone for."""
    return {200: "owner", 403: "member", 404: "outsider"}[
        phone.get(f"{cast.url}/phones").status_code
    ]


def test_a_removed_phone_keeps_its_number_for_ever(cast, app):
    Phone(app, cast.club.key)
    sql = "SELECT number, browser IS NULL FROM phones WHERE club_id = ? AND number > 4"
    assert cast.sql(sql, cast.club.id) == [(5, True), (6, False)]
    assert "Phone 5" not in cast.owner.get(f"{cast.url}/phones").text


@pytest.mark.parametrize(
    ("fields", "after"), [({"change_invite": "on"}, "outsider"), ({}, "member")]
)
def test_a_removed_phone_can_scan_again_unless_the_invite_changed(cast, fields, after):
    assert 'name="change_invite" checked' in cast.owner.get(at(cast, "member", "remove")).text
    cast.owner.post(at(cast, "member", "remove"), fields)
    assert standing(cast, cast.member) == "outsider"
    cast.member.get(f"/join/{cast.club.key}")
    assert standing(cast, cast.member) == after


def test_the_rosters_buttons_remove_a_phone_and_end_its_invite(app, club):
    guest, owner = Phone(app, club.key), Phone(app, club.owner_key)
    page = owner.get(f"/clubs/{club.id}/roster")
    for button in ("Phones and TVs", "Remove", "Remove"):
        page = press(owner, page, button)
    refused = guest.get(f"/join/{club.key}", follow_redirects=True)
    assert "That invite no longer works" in words(refused, 404)
    assert club.key not in refused.request.url


def test_a_removed_owner_cannot_come_back_by_the_owner_link(cast):
    cast.spare.get(f"/join/{cast.club.owner_key}")
    assert standing(cast, cast.spare) == "owner"
    cast.owner.post(at(cast, "spare", "remove"))
    cast.spare.get(f"/join/{cast.club.owner_key}")
    assert standing(cast, cast.spare) == "outsider"


def test_handing_over_leaves_one_owner_and_a_new_owner_key(cast):
    cast.spare.get(f"/join/{cast.club.owner_key}")
    cast.owner.post(at(cast, "member", "hand-over"))
    cast.owner.get(f"/join/{cast.club.owner_key}")
    roles = [standing(cast, phone) for phone in (cast.owner, cast.spare, cast.member)]
    assert roles == ["member", "member", "owner"]
    assert cast.club.call("GET", "/games", key=cast.club.owner_key).status_code == 401
    assert cast.club.call("GET", "/games").status_code == 200


def test_a_tv_cannot_own_the_club(cast):
    assert "A TV cannot own" in cast.owner.post(at(cast, "tv", "hand-over")).text
    assert standing(cast, cast.owner) == "owner"


@pytest.mark.parametrize("by", ["phone", "key"])
def test_a_request_under_way_cannot_use_ownership_that_has_gone(cast, by):
    ((browser,),) = cast.sql("SELECT browser FROM phones WHERE club_id = ? LIMIT 1", cast.club.id)
    (owner,) = membership.of_browser(cast.store, browser)
    late = owner if by == "phone" else membership.with_key(cast.store, cast.club.owner_key)
    phones.hand_over(cast.store, owner, PHONES["member"])
    with pytest.raises(Forbidden):
        phones.hand_over(cast.store, late, PHONES["spare"])


def test_a_request_under_way_cannot_use_an_invite_that_has_gone(cast):
    invited = cast.stored()
    cast.owner.post(f"{cast.url}/new-invite")
    with pytest.raises(NotFound):
        membership.admit(cast.store, "a late browser", invited, Role.MEMBER)


def test_releasing_the_old_phone_takes_only_the_name_off_it(cast):
    release = at(cast, "spare", "release")
    assert cast.owner.post(release).status_code == 403
    assert release in cast.member.get(f"{cast.url}/move").text
    assert release not in cast.member.post(release, follow_redirects=True).text
    assert cast.sql("SELECT number FROM phones WHERE player_id NOT NULL") == [(PHONES["member"],)]
    assert standing(cast, cast.spare) == "member"


def test_leaving_one_club_keeps_the_other(cast):
    cast.member.get(f"/join/{cast.other_club.key}")
    page = cast.member.post(f"{cast.url}/leave", follow_redirects=True)
    assert standing(cast, cast.member) == "outsider"
    assert f"/clubs/{cast.other_club.id}/history" in page.text


def test_the_only_owner_cannot_leave_or_be_removed(cast):
    for path in (f"{cast.url}/leave", at(cast, "owner", "remove")):
        assert "Hand the club over first" in cast.owner.post(path).text
    assert standing(cast, cast.owner) == "owner"
