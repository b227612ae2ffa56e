"""Tells from their cards alone whether two records are of one game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, zip_longest
from math import comb
from typing import NamedTuple
from zlib import crc32

from scorekeeper.game.cards import CARDS_LAID, JOKER, SUITS, Hand
from scorekeeper.game.sheet import Sheet

# For each seat, its hands from round 1 on, parted by slashes.
Hands = Sequence[str]

# The odds against two real hands having so many cards in common, with suits and by rank alone.
_ODDS_WITH_SUITS = {3: 3000, 2: 30}
_ODDS_BY_RANK = {3: 100, 2: 4}


class Likeness(NamedTuple):
    """It takes about `odds` different games to find one so alike.

    `most`: more than half of the hands are shared, or half and two cards of another.
    """

    odds: float
    most: bool


def in_order(hand: Hand) -> str:
    """The same in whatever order its cards were typed."""
    return " ".join(sorted(map(str, hand.cards)))


def hands_by_seat(sheet: Sheet) -> list[str]:
    return [
        "/".join(in_order(played.hands[seat]) for played in sheet.rounds if seat in played.hands)
        for seat in sheet.seats
    ]


def whole_key(hands: Hands) -> str:
    """Equal for games with the same ranks in the same rounds, whoever laid them."""
    return ",".join([str(len(hands)), *_ranked(hands)])


def index_keys(hands: Hands) -> set[str]:
    """Two full games that share half of their hands share one of these.

    The hands are spread over fewer bins than that half, so two shared ones meet in some bin.
    Databases hold these keys: a change here needs a migration.
    """
    ranked = _ranked(hands)
    bins = _half(len(ranked)) - 1
    if bins < 1:
        return {whole_key(hands), *ranked}
    binned = defaultdict(list)
    for hand in ranked:
        binned[crc32(hand.encode()) % bins].append(hand)
    pairs = (pair for each in binned.values() for pair in combinations(each, 2))
    return {whole_key(hands), *(f"{len(hands)} {one}+{other}" for one, other in pairs)}


def likeness(one: Hands, other: Hands) -> Likeness | None:
    """None unless half of the hands are in both games, or some are and the rest have two cards in
    common. A hand counts only in its own round.
    """
    count, odds = max(_count(one), _count(other)), 1.0
    shared = nearly = 0
    for own, theirs in zip(_by_round(one), _by_round(other), strict=False):
        pairs = [(*_in_common(own[a], theirs[b]), a == b, a, b) for a in own for b in theirs]
        own_left, theirs_left = set(own), set(theirs)
        for cards, weight, same_seat, a, b in sorted(pairs, reverse=True):
            if weight and a in own_left and b in theirs_left:
                own_left.remove(a)
                theirs_left.remove(b)
                shared += cards == CARDS_LAID
                nearly += cards < CARDS_LAID
                odds *= weight if same_seat else weight / len(own)
    if shared < (1 if shared + nearly == count else _half(count)):
        return None
    # Any of the hands could have been the shared ones, and more seats give more ways to be alike.
    ways = comb(count, shared) * (len(one) - 1) ** 3
    return Likeness(odds / ways, most=2 * shared + nearly > count)


def cards_in_common(one: str, other: str) -> int:
    """Between all the hands of one seat and of another, round by round."""
    rounds = zip(one.split("/"), other.split("/"), strict=False)
    return sum(_in_common(*hands)[0] for hands in rounds)


def adds_nothing(said: str, known: str) -> bool:
    """Whether a hand, or a seat's hands, are the `known` ones, perhaps without their suits."""
    pairs = zip_longest(said.split("/"), known.split("/"), fillvalue="")
    return all(hand in (other, ranks_of(other)) for hand, other in pairs)


def _half(count: int) -> int:
    return (count + 1) // 2


def _count(hands: Hands) -> int:
    return sum(own.count("/") + 1 for own in hands if own)


def _by_round(hands: Hands) -> list[dict[int, str]]:
    rounds: dict[int, dict[int, str]] = defaultdict(dict)
    for seat, own in enumerate(hands):
        for number, hand in enumerate(own.split("/") if own else ()):
            rounds[number][seat] = hand
    return list(rounds.values())


def _ranked(hands: Hands) -> list[str]:
    return sorted(
        f"{number}:{ranks_of(hand)}"
        for own in hands
        if own
        for number, hand in enumerate(own.split("/"), 1)
    )


@lru_cache(maxsize=4096)
def ranks_of(hand: str) -> str:
    return " ".join(sorted(card.rstrip("".join(SUITS)) for card in hand.split()))


def _has_suits(hand: str) -> bool:
    return all(card.endswith(SUITS) or card.startswith(JOKER) for card in hand.split())


@lru_cache(maxsize=4096)
def _in_common(one: str, other: str) -> tuple[int, int]:
    """How many cards, and the odds against that. Suits count where both hands have them."""
    odds = _ODDS_WITH_SUITS
    if not (_has_suits(one) and _has_suits(other)):
        one, other, odds = ranks_of(one), ranks_of(other), _ODDS_BY_RANK
    cards = (Counter(one.split()) & Counter(other.split())).total()
    return cards, odds.get(cards, 0)
