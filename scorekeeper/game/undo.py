"""Puts a sheet back as it was, for an `Undo` that changing hands alone cannot bring about."""

from collections.abc import Sequence

from scorekeeper.game.journal import (
    CameBack,
    Entry,
    HandEntered,
    HandStruck,
    HandTakenBack,
    RoundReopened,
    RoundRuled,
    RoundTied,
    RulesChanged,
    WentHome,
)
from scorekeeper.game.rules import Rules, Turn
from scorekeeper.game.sheet import Round, Sheet


def entries_back_to(sheet: Sheet, rules: Rules, rounds: Sequence[Round]) -> list[Entry]:
    """The entries that give the sheet these rules and rounds. They are not judged: audit them."""
    entries: list[Entry] = [RulesChanged(rules)] if rules != sheet.rules else []
    differing = (
        (now, then)
        for now, then in zip(sheet.rounds, rounds, strict=False)
        if (now.hands, now.ruling, now.tied) != (then.hands, then.ruling, then.tied)
    )
    now, then = next(differing, (None, None))
    if not now or not then:
        return entries

    entries += [HandStruck(turn) for turn, _ in sheet.hands() if turn.round > now.number]
    if now.ruling or now.tied:
        entries.append(RoundReopened(now.number))
    entries += [HandTakenBack(Turn(now.number, s)) for s in now.hands if s not in then.hands]
    for played in rounds[now.number - 1 :]:
        held = now.hands if played is then else {}
        for seat, hand in played.hands.items():
            if held.get(seat) != hand:
                entries.append(HandEntered(Turn(played.number, seat), hand))
        if played.ruling:
            entries.append(RoundRuled(played.number, played.ruling))
        elif played.tied:
            entries.append(RoundTied(played.number, played.tied))
    return entries


def leavers_back_to(sheet: Sheet, left: Sequence[Turn]) -> list[Entry]:
    """The entries after which just these seats have gone home, each in its round."""
    now = [Turn(number, seat) for seat, number in sheet.left.items()]
    same = 0
    while same < min(len(now), len(left)) and now[same] == left[same]:
        same += 1
    return [*(CameBack(turn.seat) for turn in now[same:]), *map(WentHome, left[same:])]
