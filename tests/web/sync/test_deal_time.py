"""The date of a game that a phone held while a clock was set. It is 2026-09-18, 20:00."""

from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.services import clock

pytestmark = pytest.mark.usefixtures("evening")

HOUR, DAY, WEEK = 3600, 86400, 7 * 86400


def held(heard, dealt, set_before=0, set_after=0, **more):
    """The last contact and the deal were so long ago, and the phone's clock was set so far on."""
    heard_at = clock.stamp(datetime.now(UTC) - timedelta(seconds=heard))
    since_heard = heard - dealt + set_before
    return {"ago": dealt + set_after, "heard_at": heard_at, "since_heard": since_heard} | more


def played_at(outbox, sent):
    return outbox.start(["Ann", "Bob"], **sent)["game"]["playedAt"]


def nights_offered(outbox, club, sent):
    answer = outbox.start(["Ann", "Bob"], status=409, **sent)
    assert club.ok("GET", "/games")["games"] == []
    return [night["date"] for night in answer["nights"]]


@pytest.mark.parametrize("change", [WEEK, -WEEK, 0])
@pytest.mark.parametrize("when", ["set_before", "set_after"])
def test_a_game_lands_on_its_real_night_whenever_the_clock_was_set(outbox, when, change):
    assert played_at(outbox, held(3 * DAY, DAY, **{when: change})) == "2026-09-17T20:00:00Z"


def test_a_page_that_has_stayed_awake_needs_no_other_count(outbox):
    sent = held(30 * DAY, HOUR, set_before=-WEEK, steady=True)
    assert played_at(outbox, sent) == "2026-09-18T19:00:00Z"


def test_two_nights_that_both_fit_are_asked_about(outbox, club):
    sent = held(10 * DAY, DAY, set_after=WEEK)
    nights = ["2026-09-08", "2026-09-10", "2026-09-17", "2026-09-18"]
    assert nights_offered(outbox, club, sent) == nights
    chosen = "2026-09-17T20:00:00Z"
    assert played_at(outbox, sent | {"played_at": chosen}) == chosen


@pytest.mark.parametrize("change", [WEEK, -WEEK])
def test_a_clock_that_was_wrong_only_for_the_deal(outbox, club, change):
    wrong = {"set_before": change, "set_after": -change, "set_back": change > 0}
    assert nights_offered(outbox, club, held(DAY, DAY, **wrong)) == ["2026-09-17", "2026-09-18"]
    assert played_at(outbox, held(HOUR, HOUR, **wrong)) == "2026-09-18T20:00:00Z"


def test_the_same_after_more_than_a_week(outbox, club):
    sent = held(9 * DAY, 9 * DAY, WEEK, -WEEK, set_back=True)
    assert nights_offered(outbox, club, sent) == ["2026-09-09", "2026-09-18"]


def test_a_server_that_last_spoke_a_year_ahead(outbox, club):
    def sent(dealt):
        return held(-365 * DAY, 0) | {"since_heard": 60, "ago": dealt}

    assert nights_offered(outbox, club, sent(DAY)) == ["2026-09-17", "2026-09-18"]
    assert played_at(outbox, sent(HOUR)) == "2026-09-18T19:00:00Z"


def test_a_deal_of_an_earlier_release_is_asked_about_if_it_is_in_the_future(outbox, club):
    assert nights_offered(outbox, club, {"ago": -WEEK}) == ["2026-09-18"]


@pytest.mark.parametrize("heard_at", ["1900-01-01T00:00:00Z", "9000-01-01T00:00:00Z"])
def test_no_figure_breaks_the_count(outbox, club, heard_at):
    sent = {"ago": -(10**30), "since_heard": -(10**30), "heard_at": heard_at, "set_back": True}
    assert "2026-09-18" in nights_offered(outbox, club, sent)
