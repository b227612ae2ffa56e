"""A night's result in words, and the steps of its podium."""

from collections.abc import Sequence
from itertools import groupby

from scorekeeper.message import Message
from scorekeeper.services.night.race import NightScore, Runner

MOST_NAMED = 4
STEPS = 3


def headline(score: NightScore) -> Message:
    names = [runner.player.name for runner in score.leaders]
    if not names:
        return Message("No game was finished") if score.ended else Message("No wins yet")
    if not score.ended:
        return lead(names)
    if len(names) == 1:
        return Message("%(name)s takes the night", name=names[0])
    return Message("%(names)s share the night", names=some_of(names))


def looking_back(score: NightScore) -> Message:
    """The headline, in the past tense once the night is a past one."""
    names = [runner.player.name for runner in score.leaders]
    if not score.past or not names:
        return headline(score)
    if len(names) == 1:
        return Message("%(name)s took the night", name=names[0])
    return Message("%(names)s shared the night", names=some_of(names))


def lead(names: Sequence[str]) -> Message:
    if len(names) == 1:
        return Message("%(name)s leads", name=names[0])
    return Message("%(names)s share the lead", names=some_of(names))


def some_of(names: Sequence[str]) -> list[str | Message]:
    """A list that stays short enough for a sentence."""
    if len(names) <= MOST_NAMED:
        return list(names)
    named = MOST_NAMED - 1
    return [*names[:named], Message("%(count)s more", count=len(names) - named)]


def listed(names: Sequence[str]) -> Message:
    return Message("%(names)s", names=some_of(names))


def podium(score: NightScore) -> list[list[Runner]]:
    """From the top step down. Equal wins share a step, and it takes a win to stand on one."""
    winners = (runner for runner in score.race if runner.wins)
    return [list(step) for _, step in groupby(winners, lambda runner: runner.wins)][:STEPS]
