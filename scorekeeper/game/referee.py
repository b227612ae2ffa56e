"""The one authority on a game: turns each request into journal entries, or refuses it.

No entries means that the sheet already says so, which makes every retry safe.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from scorekeeper.game.cards import Card, Hand
from scorekeeper.game.corrections import (
    ChangesOutcome,
    Review,
    consequence,
    difference,
    forfeits,
    review,
)
from scorekeeper.game.deck import find_clash
from scorekeeper.game.journal import (
    Abandoned,
    Entry,
    HandEntered,
    HandTakenBack,
    Resumed,
    RoundReopened,
    RoundRuled,
    RulesChanged,
    Started,
)
from scorekeeper.game.notation import read_hand
from scorekeeper.game.rules import PLAYERS, Reason, Resolve, Rules, Ruling, Turn, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.verdict import verdict
from scorekeeper.message import Message
from scorekeeper.names import name_key
from scorekeeper.refusals import Invalid, NotPlaying, Stale, Unreadable


class Typed(NamedTuple):
    """A hand as it was sent: text, a list of cards, or None to take it back."""

    turn: Turn
    cards: str | Sequence[str] | None


def start(names: Sequence[str], rules: Rules, dealer: int | None) -> list[Entry]:
    """The first entry of a game between these clean names."""
    if len(names) not in PLAYERS:
        raise Invalid(Message("A game takes 2 to 8 players, not %(count)s.", count=len(names)))
    check_names(names)
    if dealer is not None:
        check_seat(len(names), dealer)
    _check_deal(len(names), rules)
    return [Started(rules, dealer)]


def enter_hands(
    sheet: Sheet,
    hands: Sequence[Typed],
    seen: int | None = None,
    resolve: Resolve | None = None,
    preview: bool = False,
) -> list[Entry]:
    """Enters, replaces or takes back hands, all or none, and rules the rounds that they touch.

    `seen` is the version that the sender last saw. With `preview`, any change to who was eaten
    needs `resolve`, even where no later hand rests on it.
    """
    _check_one_hand_a_turn(hands)
    if resolve is Resolve.REPLAY and seen is not None:
        hands = [typed for typed in hands if not _struck_by(sheet, hands, typed.turn, seen)]
    changes = _changes(sheet, hands, seen)
    if not changes:
        return []
    first_round = min(change.turn.round for change in changes)
    return rule_anew(sheet, changes, first_round, resolve, preview)


def enter_hands_under(
    sheet: Sheet,
    rules: Rules,
    hands: Sequence[Typed],
    seen: int | None = None,
    resolve: Resolve | None = None,
    preview: bool = False,
) -> list[Entry]:
    """Enters hands and changes the rules as one: the deck is checked on the sheet that results."""
    if rules == sheet.rules:
        return enter_hands(sheet, hands, seen, resolve, preview)
    _check_new_rules(sheet, rules)
    entries = enter_hands(sheet.after([RulesChanged(rules)]), hands, seen, resolve, preview)
    return [RulesChanged(rules), *entries] if entries else amend(sheet, rules, sheet.abandoned)


def rule_anew(
    sheet: Sheet, changes: Sequence[Entry], first: int, resolve: Resolve | None, preview: bool
) -> list[Entry]:
    """The changes and the rulings that follow from round `first` on, or the question they raise."""
    turns = {change.turn for change in changes if isinstance(change, HandEntered | HandTakenBack)}
    result = review(sheet, changes, first, resolve)
    must_preview = result and preview and not resolve and difference(sheet, result.sheet)
    if result and not must_preview:
        _check_deck(sheet, result.sheet, turns)
        return result.entries
    replayed = result or review(sheet, changes, first, Resolve.REPLAY)
    assert replayed, "a replay settles every round"
    kept = None if result else review(sheet, changes, first, Resolve.KEEP)
    _check_deck(sheet, replayed.sheet, turns)
    raise _ask(sheet, replayed, kept)


def break_tie(
    sheet: Sheet,
    number: int,
    eaten: int | Callable[[Sequence[int]], int],
    seen: int | None = None,
) -> list[Entry]:
    """Records whom the table chose. `eaten` is a seat, or a way to draw lots among seats."""
    _check_round(sheet, number)
    if isinstance(eaten, int):
        check_seat(len(sheet.names), eaten)
    played = sheet.round(number) if number <= len(sheet.rounds) else None
    chosen = played.ruling if played and played.ruling else None
    if not played or not (played.tied or (chosen and chosen.reason is Reason.TABLE)):
        raise NotPlaying(Message("Round %(round)s has no tie to settle.", round=number))
    outdated = seen is None or sheet.ruling_changed_in.get(number, 0) > seen
    # Lots sent again must not be drawn again.
    if chosen and (eaten == chosen.eaten or (callable(eaten) and outdated)):
        return []
    check_not_abandoned(sheet)
    tied = played.tied or verdict(sheet, number).seats
    seat = eaten if isinstance(eaten, int) else eaten(tied)
    if seat not in tied:
        raise NotPlaying(Message("%(name)s is not in that tie.", name=sheet.name(seat)))
    if outdated and (chosen or seen is not None):
        raise Stale(Message("Someone else has just settled or changed that tie."))
    ruled = RoundRuled(number, Ruling(seat, Reason.TABLE))
    if not chosen:
        return [ruled, *forfeits(sheet.after([ruled]))]
    if sheet.has_hands_after(number):
        raise NotPlaying(
            Message("Hands were entered after that tie. Take them back first to change it.")
        )
    entries: list[Entry] = [RoundReopened(number), ruled]
    return [] if seat == chosen.eaten else entries + forfeits(sheet.after(entries))


def amend(sheet: Sheet, rules: Rules, abandoned: bool) -> list[Entry]:
    """Changes the deal or the jokers, if every hand stays possible; abandons or resumes."""
    entries: list[Entry] = []
    if rules != sheet.rules:
        if sheet.abandoned and abandoned:
            check_not_abandoned(sheet)
        _check_new_rules(sheet, rules)
        if clash := find_clash(sheet, rules):
            reason = Message("The hands so far do not fit those rules.")
            clash.message = reason.then(clash.message)
            raise clash
        entries.append(RulesChanged(rules))
    if abandoned != sheet.abandoned:
        entries.append(Abandoned() if abandoned else Resumed())
    return entries


def _check_one_hand_a_turn(hands: Sequence[Typed]) -> None:
    turns = {typed.turn for typed in hands}
    if len(turns) < len(hands):
        raise Invalid(Message("Two hands were sent for the same seat and round."))


def _changes(
    sheet: Sheet, hands: Sequence[Typed], seen: int | None
) -> list[HandEntered | HandTakenBack]:
    """An entry for each hand that the sheet does not hold already."""
    found = (_change(sheet, typed, seen) for typed in hands)
    return [change for change in found if change]


def _change(sheet: Sheet, typed: Typed, seen: int | None) -> HandEntered | HandTakenBack | None:
    turn = typed.turn
    _check_round(sheet, turn.round)
    check_seat(len(sheet.names), turn.seat)
    held = sheet.hand(turn)
    cards = _read(typed.cards, sheet.name(turn.seat))
    if sorted(cards) == sorted(held.cards if held else ()):
        return None
    check_not_abandoned(sheet)
    _check_in_play(sheet, turn)
    _check_seen(sheet, turn, cards, seen)
    return HandEntered(turn, Hand.of(cards)) if cards else HandTakenBack(turn)


def _check_in_play(sheet: Sheet, turn: Turn) -> None:
    """The round has begun, and the seat plays in it."""
    name, held = sheet.name(turn.seat), sheet.hand(turn)
    if turn.round > len(sheet.rounds):
        raise NotPlaying(Message("Round %(round)s has not begun.", round=turn.round))
    if turn.seat not in sheet.round(turn.round).seats:
        if sheet.went_home(turn.seat):
            gone = Message(
                "%(name)s went home before round %(round)s.", name=name, round=turn.round
            )
            raise NotPlaying(gone)
        raise NotPlaying(
            Message("%(name)s was eaten before round %(round)s.", name=name, round=turn.round)
        )
    if not held and sheet.left.get(turn.seat, turn.round) < turn.round:
        raise NotPlaying(
            Message("%(name)s went home before round %(round)s.", name=name, round=turn.round)
        )


def _check_seen(sheet: Sheet, turn: Turn, cards: Sequence[Card], seen: int | None) -> None:
    """The sender has seen the last change to this turn.

    Without `seen`, cards that were taken back from it may be a late copy of the first request.
    """
    name, held = sheet.name(turn.seat), sheet.hand(turn)
    if held and (seen is None or sheet.hand_changed_in[turn] > seen):
        raise Stale(
            Message(
                "Someone else entered %(cards)s for %(name)s in round %(round)s.",
                cards=held,
                name=name,
                round=turn.round,
            )
        )
    if seen is None:
        missed = any(at == turn and sorted(h.cards) == sorted(cards) for at, h in sheet.taken_back)
    else:
        missed = sheet.hand_changed_in.get(turn, 0) > seen
    if missed:
        raise Stale(
            Message(
                "%(name)s’s hand in round %(round)s was taken back in the meantime.",
                name=name,
                round=turn.round,
            )
        )


def _struck_by(sheet: Sheet, hands: Sequence[Typed], turn: Turn, seen: int) -> bool:
    """Whether these hands were sent before, and their own replay emptied this turn."""
    version = sheet.hand_changed_in.get(turn, 0)
    return (
        version > seen
        and not sheet.hand(turn)
        and any(
            earlier.turn.round < turn.round
            and sheet.hand_changed_in.get(earlier.turn) == version
            and not _change(sheet, earlier, seen)
            for earlier in hands
        )
    )


def _read(typed: str | Sequence[str] | None, name: str) -> tuple[Card, ...]:
    try:
        return () if typed is None else read_hand(typed)
    except Unreadable as unreadable:
        whose = Message("%(name)s’s cards were not saved.", name=name)
        raise type(unreadable)(whose.then(unreadable.message)) from None


def _ask(sheet: Sheet, replayed: Review, kept: Review | None) -> ChangesOutcome:
    results = {Resolve.REPLAY: replayed}
    if kept and not find_clash(kept.sheet, sheet.rules):
        results = {Resolve.KEEP: kept} | results
    change = difference(sheet, replayed.sheet)
    assert change, "only a fallen ruling needs a choice"
    choices = {choice: consequence(sheet, choice, result) for choice, result in results.items()}
    return ChangesOutcome(change, choices, bool(replayed.struck))


def _check_deck(before: Sheet, after: Sheet, new: set[Turn]) -> None:
    rules = before.rules
    clash = find_clash(after, rules, new)
    if not clash:
        return
    for jokers, deal in product((rules.jokers, True), deals_for(len(before.names))):
        other = rules._replace(deal=deal, jokers=jokers)
        if other not in clash.fixes and not (find_clash(after, other) or find_clash(before, other)):
            clash.fixes.append(other)
    # Offer the smallest change that helps: jokers alone, else a deal alone, else both.
    clash.fixes = (
        [fix for fix in clash.fixes if fix.deal is rules.deal]
        or [fix for fix in clash.fixes if fix.jokers == rules.jokers]
        or clash.fixes
    )
    raise clash


def _check_round(sheet: Sheet, number: int) -> None:
    if not 1 <= number <= sheet.final_number:
        raise Invalid(Message("This game has no round %(round)s.", round=number))


def check_names(names: Sequence[str]) -> None:
    keys = [name_key(name) for name in names]
    for seat, name in enumerate(names):
        if keys[seat] in keys[:seat]:
            raise Invalid(
                Message("%(name)s has two seats. Give each player their own name.", name=name)
            )


def check_seat(players: int, seat: int) -> None:
    if not 1 <= seat <= players:
        raise Invalid(Message("This game has no seat %(seat)s.", seat=seat))


def _check_new_rules(sheet: Sheet, rules: Rules) -> None:
    if rules.ties is not sheet.rules.ties:
        raise Invalid(Message("The rule for ties cannot change during a game."))
    _check_deal(len(sheet.names), rules)


def _check_deal(players: int, rules: Rules) -> None:
    if rules.deal not in deals_for(players):
        raise Invalid(
            Message("With 5 to 8 players the stock can run out, so the deal must be reshuffle.")
        )


def check_not_abandoned(sheet: Sheet) -> None:
    if sheet.abandoned:
        raise NotPlaying(Message("This game is abandoned. Resume it first."))
