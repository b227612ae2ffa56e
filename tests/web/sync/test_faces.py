"""The faces that a phone sends: with a deal, and as an errand."""

import pytest

from tests.table import G

pytestmark = pytest.mark.usefixtures("evening")


def faces(outbox):
    return {each["name"]: [each["creature"], each["colour"]] for each in outbox.club["here"]}


def test_a_deal_brings_the_faces_of_newcomers_at_any_table_or_waiting(outbox):
    shown = {"Eve": ["🐧", 8], 2: ["🦑", 7], "Flo": ["🐳", 6], "Gus": ["🐠", 5], "Hal": ["🦐", 4]}
    sent = {f"new-{person}": face for person, face in shown.items()}
    game = outbox.start(["Eve", 2], ["Flo", "Gus"], waiting=["Hal"], faces=sent)["game"]
    assert [each["creature"] for each in game["players"]] == ["🐧", "🦑"]
    shown["Player 2"] = shown.pop(2)
    assert faces(outbox) == shown


def test_a_deal_changes_no_face_that_the_club_already_has(club, outbox):
    club.play(G)
    before = faces(outbox)
    outbox.start(["ann", "Bob"], faces={"new-ann": ["🐧", 8], outbox.ids["Bob"]: ["🦑", 7]})
    assert faces(outbox) == before


def test_a_deal_with_a_face_that_is_not_in_the_list_gets_the_clubs_own(outbox):
    outbox.start(["Eve", "Flo"], faces={"new-Eve": ["🦈", 8], "new-Flo": ["🐧", 9]})
    assert faces(outbox) == {"Eve": ["🐙", 1], "Flo": ["🐢", 2]}


def test_a_late_copy_of_a_change_undoes_no_later_one(club, outbox):
    game = club.play()
    first = {"player": outbox.ids["Ann"], "creature": "🐧", "colour": 8, "key": "first"}
    for said in (first, first | {"creature": "🐳", "key": "second"}, first):
        outbox.errand("face", said)
    ann = outbox.look(game)["players"][0]
    assert (ann["creature"], ann["colour"]) == ("🐳", 8)


@pytest.mark.parametrize(
    ("wrong", "status"), [({"creature": "🦈"}, 422), ({"colour": 0}, 422), ({"player": "x"}, 404)]
)
def test_a_change_that_cannot_be_is_refused(club, outbox, wrong, status):
    club.play()
    before = faces(outbox)
    said = {"player": outbox.ids["Ann"], "creature": "🐧", "colour": 8}
    outbox.errand("face", said | wrong, status)
    assert faces(outbox) == before
