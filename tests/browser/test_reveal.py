"""How the end of a round, a game and a night moves."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import expect_saved, expect_status, holding, tap
from tests.server import eventually
from tests.table import G1, G

ANIMATIONS = """() => document.getAnimations().map(({ effect }) => ({
    end: effect.getComputedTiming().endTime,
    moves: effect.getKeyframes().flatMap(Object.keys),
    onButton: effect.target.contains(document.querySelector(".primary")),
}))"""
TIMING = {"offset", "computedOffset", "easing", "composite"}
# Holds every animation at its start, so that none ends before the test has looked.
FREEZE = {"playbackRate": 0}
SHARK_IS_DRAWN = """async (shark) => {
    const image = new Image();
    image.src = getComputedStyle(shark).backgroundImage.slice(5, -2);
    return image.decode().then(() => true, () => false);
}"""
endings = pytest.mark.parametrize(
    ("sheet", "target", "said"),
    [(G1, None, "Dee is eaten"), (G, None, "Ann wins"), (G, 1, "Ann wins")],
    ids=["round", "game", "night"],
)


def before_the_last_hand(phones, club, sheet, target=None, **options):
    before, last = sheet.rsplit(" | ", 1)
    game = club.play(before)
    club.ok("PATCH", "/nights/tonight", {"target": target})
    return phones.at(club, game, **options), last


@endings
def test_it_is_over_in_two_seconds_and_the_servers_answer_does_not_restart_it(
    phones, club, sheet, target, said
):
    phone, last = before_the_last_hand(phones, club, sheet, target)
    phone.context.new_cdp_session(phone).send("Animation.setPlaybackRate", FREEZE)
    with holding(phone, "**/table/*", times=1) as held:
        tap(phone, last)
    expect_status(phone, said)
    moving = [each for each in phone.evaluate(ANIMATIONS) if "visibility" not in each["moves"]]
    assert 1000 < max(each["end"] for each in moving) <= 2000
    assert {name for each in moving for name in each["moves"]} - TIMING == {"opacity", "transform"}
    assert not any(each["onButton"] for each in moving)

    phone.evaluate("document.getAnimations().forEach((each) => each.finish())")
    held[0].continue_()
    expect_saved(phone)
    bob = club.ok("GET", "/games")["games"][0]["players"][1]
    club.ok("PATCH", f"/players/{bob['id']}", {"name": "Rob"})
    expect(phone.locator(".laid").nth(1)).to_contain_text("Rob")
    assert phone.evaluate(ANIMATIONS) == []


@endings
def test_it_is_still_under_reduced_motion(phones, club, sheet, target, said):
    phone, last = before_the_last_hand(phones, club, sheet, target, reduced_motion="reduce")
    phone.context.new_cdp_session(phone).send("Animation.setPlaybackRate", FREEZE)
    tap(phone, last)
    expect_status(phone, said)
    assert phone.evaluate(ANIMATIONS) == []


@pytest.mark.parametrize("sheet", [G1, G], ids=["biting", "beaten"])
def test_the_shark_comes_with_no_server(phones, club, sheet):
    phone, last = before_the_last_hand(phones, club, sheet)
    sharks = "performance.getEntriesByType('resource').filter(({ name }) => /img.shark/.test(name))"
    eventually(lambda: phone.evaluate(f"{sharks}.length") >= 3, what="the three sharks")
    phone.context.set_offline(True)
    tap(phone, last)
    assert phone.locator(".shark").evaluate(SHARK_IS_DRAWN)
