"""Goes through the rounds after hands have changed, and rules those that need it.

A round stands while it has the same loser, or the table's choice is still among the tied. If it
falls and later hands exist, it needs `keep` or `replay`, and only `replay` if it lacks a hand. One
choice covers the whole correction, and a kept round is not asked about again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.journal import Entry, HandStruck, RoundReopened, RoundRuled, RoundTied
from scorekeeper.game.rules import Reason, Resolve, Ruling, Turn
from scorekeeper.game.sheet import Round, Sheet
from scorekeeper.game.verdict import Verdict, verdict
from scorekeeper.message import Message
from scorekeeper.refusals import Refusal


class ChangesOutcome(Refusal):
    """The correction changes who was eaten. `choices` says what each way forward would do.

    `strikes` is whether a replay would strike out later hands.
    """

    code = "changes_outcome"

    def __init__(self, message: Message, choices: dict[Resolve, Message], strikes: bool) -> None:
        super().__init__(message)
        self.choices = choices
        self.strikes = strikes


class Review(NamedTuple):
    entries: list[Entry]
    sheet: Sheet

    @property
    def struck(self) -> list[Turn]:
        return [entry.turn for entry in self.entries if isinstance(entry, HandStruck)]


def review(
    before: Sheet, hands: Sequence[Entry], first: int, resolve: Resolve | None
) -> Review | None:
    """The hands and all that follows from them, from round `first` on.

    None when later hands rest on a ruling that fell, and `resolve` does not settle it.
    """
    sheet, entries = before.after(hands), list(hands)

    def write(entry: Entry) -> None:
        entries.append(entry)
        sheet.write(entry)

    for played in sheet.rounds[first - 1 :]:
        number, ruling = played.number, played.ruling
        found = None if played.waiting_for else verdict(sheet, number)
        if ruling and found and found.supports(ruling):
            standing = Ruling(ruling.eaten, found.reason)
        elif ruling and sheet.has_hands_after(number) and resolve is not Resolve.REPLAY:
            may_keep = resolve is Resolve.KEEP or ruling.reason is Reason.AS_PLAYED
            if not (found and may_keep):
                return None
            standing = Ruling(ruling.eaten, Reason.AS_PLAYED)
        else:
            for entry in _ruled_anew(sheet, played, found):
                write(entry)
            break
        if standing != ruling:
            write(RoundRuled(number, standing))
    for forfeit in forfeits(sheet):
        write(forfeit)
    return Review(entries, sheet)


def _ruled_anew(sheet: Sheet, played: Round, found: Verdict | None) -> list[Entry]:
    """Strikes out the later hands, and gives the round what its cards now say, if it has all."""
    number = played.number
    is_the_same_tie = found and found.seats == played.tied
    if is_the_same_tie:
        return []
    entries: list[Entry] = [HandStruck(turn) for turn, _ in sheet.hands() if turn.round > number]
    if played.ruling or played.tied:
        entries.append(RoundReopened(number))
    if found and found.reason is Reason.TABLE:
        entries.append(RoundTied(number, found.seats))
    elif found:
        entries.append(RoundRuled(number, Ruling(found.seats[0], found.reason)))
    return entries


def forfeits(sheet: Sheet) -> list[Entry]:
    """The rulings of the rounds that need no hand, since all but one player have gone home."""
    rulings: list[Entry] = []
    while sheet.current.gone and not (sheet.current.waiting_for or sheet.current.ruling):
        now = sheet.current
        rulings.append(RoundRuled(now.number, Ruling(now.gone[0], Reason.LEFT)))
        sheet = sheet.after(rulings[-1:])
    return rulings


def difference(before: Sheet, after: Sheet) -> Message | None:
    """By name, how the eliminations and the winner of `before` fare in `after`, if they change."""
    pairs = zip(before.rounds, after.rounds, strict=False)
    for old, new in pairs:
        if old.eaten and old.eaten != new.eaten:
            values = {"round": old.number, "old": before.name(old.eaten)}
            break
    else:
        return None
    if new.eaten:
        change = Message(
            "%(new)s would be eaten in round %(round)s instead of %(old)s.",
            new=after.name(new.eaten),
            **values,
        )
    elif new.tied:
        change = Message(
            "Round %(round)s, in which %(old)s was eaten, would be a tie between %(tied)s.",
            tied=[after.name(seat) for seat in new.tied],
            **values,
        )
    else:
        change = Message("Round %(round)s would be open again, with %(old)s back in.", **values)
    if before.winner and after.winner:
        return change.then(
            Message(
                "%(new)s would win instead of %(old)s.",
                new=after.name(after.winner),
                old=before.name(before.winner),
            )
        )
    if before.winner:
        return change.then(
            Message("%(old)s would no longer be the winner.", old=before.name(before.winner))
        )
    return change


def consequence(before: Sheet, choice: Resolve, result: Review) -> Message:
    """What choosing `keep` or `replay` would do."""
    if choice is Resolve.KEEP:
        kept = [r.ruling for r in result.sheet.rounds if r.ruling]
        message = Message(
            "The totals are corrected. Still eaten, as it was played: %(names)s.",
            names=[
                before.name(ruling.eaten) for ruling in kept if ruling.reason is Reason.AS_PLAYED
            ],
        )
        if change := difference(before, result.sheet):
            return message.then(change)
        if before.winner:
            return message.then(Message("%(name)s still wins.", name=before.name(before.winner)))
        return message
    if result.struck:
        return Message(
            "The hands from round %(round)s on are struck out, to be played again.",
            round=min(result.struck).round,
        )
    return Message("The corrected cards decide the round.")
