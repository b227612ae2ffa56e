"""Where a refusal of hands leads: the ways on that a page shows as buttons."""

from typing import NamedTuple

from flask_babel import gettext

from scorekeeper.game.corrections import ChangesOutcome
from scorekeeper.game.deck import Impossible
from scorekeeper.game.rules import Resolve, Rules
from scorekeeper.game.sheet import Sheet
from scorekeeper.refusals import Refusal, Stale
from scorekeeper.web.display.labels import deal_explained, deal_name
from scorekeeper.web.language import say


class Offer(NamedTuple):
    """Send the same hands again with one more field, or go to the older `hand` ("round-seat")."""

    label: str
    field: str = ""
    value: str = ""
    note: str = ""
    hand: str = ""


def offers(refusal: Refusal, sheet: Sheet, is_second: bool) -> list[Offer]:
    """A typo is far likelier than another deal, so that waits until a hand is refused twice."""
    if isinstance(refusal, Impossible):
        older = [
            Offer(
                gettext(
                    "Fix %(name)s’s hand in round %(round)s", name=sheet.name(seat), round=number
                ),
                hand=f"{number}-{seat}",
            )
            for number, seat in refusal.holders
        ]
        fixes = [fix for fix in refusal.fixes if is_second or fix.deal is sheet.rules.deal]
        return older + [_other_rules(sheet.rules, fix) for fix in fixes]
    if isinstance(refusal, ChangesOutcome):
        if not refusal.strikes:
            # Not `replay`, which would also strike out hands entered while this was being read.
            return [Offer(gettext("Make the change"), "confirmed", "yes")]
        labels = {Resolve.KEEP: gettext("Keep as played"), Resolve.REPLAY: gettext("Replay")}
        return [
            Offer(labels[choice], "resolve", choice, say(note))
            for choice, note in refusal.choices.items()
        ]
    if isinstance(refusal, Stale):
        return [Offer(gettext("Use mine instead"), "overwrite", str(sheet.version))]
    return []


def _other_rules(now: Rules, fix: Rules) -> Offer:
    if fix.deal is now.deal:
        label = gettext("Turn jokers on")
    elif fix.jokers == now.jokers:
        label = gettext("Change the deal: %(deal)s", deal=deal_name(fix.deal))
    else:
        label = gettext("Turn jokers on and change the deal: %(deal)s", deal=deal_name(fix.deal))
    note = "" if fix.deal is now.deal else deal_explained(fix.deal)
    return Offer(label, "fix", fix.deal + "+jokers" * fix.jokers, note)
