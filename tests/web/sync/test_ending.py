"""A night's target and its end, as phones and plain pages give them."""

from datetime import timedelta

import pytest

from scorekeeper.store import errands
from tests.clients import Club, InProcess, words
from tests.formats.files import as_csv, rows_of, send
from tests.history import FIRST_SEAT_WINS
from tests.table import G
from tests.web.outbox import Outbox
from tests.web.people import Person

pytestmark = pytest.mark.usefixtures("evening")
either_ending = pytest.mark.parametrize("ending", [{"target": 1}, {"word": True}], ids=str)


def has_ended(club):
    return club.ok("GET", "/nights/tonight")["ended"]


def test_a_late_copy_of_a_word_does_not_undo_what_another_phone_said_since(app, club, outbox):
    assert outbox.say(word=True, target=3, key="end") == {"version": 2}
    assert has_ended(club)
    Outbox(app, club).say(word=None)
    assert outbox.say(word=True, target=3, key="end") == {"version": 2}
    night = outbox.club["night"]
    assert (night["ended"], night["target"]) == (False, 3)


def test_a_key_is_of_one_club_and_only_its_latest_are_kept(app, outbox, monkeypatch):
    monkeypatch.setattr(errands, "MOST_KEPT", 2)
    other = Outbox(app, Club(InProcess(app)))
    assert [other.say(word=True, key=key)["version"] for key in "ab"] == [1, 2]
    assert [outbox.say(word=True, key=key)["version"] for key in "babca"] == [1, 2, 1, 3, 2]
    assert outbox.say(word=True, key="b") == {"version": 4}
    assert other.say(word=True, key="a") == {"version": 1}


def test_a_word_of_last_night_leaves_tonight_open(club, outbox, time_machine):
    date = outbox.club["night"]["date"]
    time_machine.shift(timedelta(days=1))
    assert outbox.say(word=True, date=date) == {"version": 1}
    assert not has_ended(club)


@pytest.mark.parametrize(
    "said",
    [{"target": 0}, {"target": 1000}, {"date": "2026-09-19"}, {"date": "0001-01-01"}],
    ids=str,
)
def test_a_bad_word_changes_nothing(outbox, said):
    outbox.say(422, word=True, **said)
    assert outbox.club["night"]["version"] == 0


@either_ending
def test_no_late_game_import_or_correction_opens_it(club, outbox, ending):
    game = club.play(G)
    outbox.say(**ending)
    for ago in (600, 0):
        outbox.start(["Eve", "Flo"], ago=ago)
    sheet = as_csv(rows_of(G, ["Wim", "Xan", "Yul", "Zed"], played_at="2026-09-18T19:00:00Z"))
    assert send(club, sheet, "?similar=add").status_code == 200
    assert club.send(game, {(3, 1): "AS AH AD"}, seen=game["version"]).status_code == 200
    night = club.ok("GET", "/nights/tonight")
    assert (night["ended"], [each["name"] for each in night["champions"]]) == (True, ["Bob", "Wim"])


def test_playing_on_outlasts_the_target(club, outbox):
    outbox.say(target=1)
    club.play(G)
    outbox.say(word=False)
    club.play(FIRST_SEAT_WINS, ["Eve", "Flo"])
    assert not has_ended(club)


@either_ending
@pytest.mark.parametrize("showed_the_end", [True, False])
@pytest.mark.parametrize("button", ["Play again", "Start game"])
def test_a_plain_deal_opens_it_only_if_its_page_showed_the_end(
    app, club, outbox, ending, showed_the_end, button
):
    game, host = club.play(G), Person(app, club)
    if showed_the_end:
        outbox.say(**ending)
    host.open(f"/games/{game['id']}") if button == "Play again" else host.seating()
    assert ("The night has ended" in words(host.page)) is showed_the_end
    outbox.say(**ending)
    assert host.press(button).game["status"] == "playing"
    assert has_ended(club) is not showed_the_end
