"""Finds the seat order of one game's rows, and refuses rows that cannot be one game."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from scorekeeper.formats.sheet.error_locations import at_row, see_row
from scorekeeper.formats.sheet.rows import Row
from scorekeeper.game.rules import PLAYERS, Turn
from scorekeeper.message import Message
from scorekeeper.names import close_to, name_key
from scorekeeper.refusals import Refusal


def seat_rows(rows: Sequence[Row]) -> tuple[list[str], dict[Turn, Row]]:
    """The names in seat order, and the row for each turn on the sheet."""
    by_player: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda each: each.round):
        by_player.setdefault(name_key(row.player), []).append(row)
    _check_is_one_game(rows, list(by_player.values()))
    seated: dict[int, list[Row]] = {}
    for own in sorted(by_player.values(), key=lambda own: all(row.seat is None for row in own)):
        free = [seat for seat in range(1, len(by_player) + 1) if seat not in seated]
        seat = agreed(own, "seat")
        if seat is not None and seat not in free:
            cause = Message(
                "Seat %(seat)s is taken, or a player before it is missing. Seats count from 1.",
                seat=seat,
            )
            if seat in seated:
                cause = see_row(cause, seated[seat][0].number)
            raise at_row(own[0].number, cause)
        seated[seat or free[0]] = own
    by_turn = {Turn(row.round, seat): row for seat, own in seated.items() for row in own}
    return [seated[seat][0].player for seat in sorted(seated)], by_turn


def agreed(rows: Sequence[Row], column: str) -> Any:
    """The value that the rows share in the column, or None. Refuses rows that disagree."""
    filled = [row for row in rows if getattr(row, column) is not None]
    for row in filled:
        if getattr(row, column) != getattr(filled[0], column):
            raise at_row(row.number, differs(column, filled[0]))
    return getattr(filled[0], column) if filled else None


def differs(column: str, other: Row) -> Message:
    return Message(
        "Column %(column)s disagrees with row %(other)s of the same game.",
        column=other.columns.title(column),
        other=other.number,
    )


def _check_is_one_game(rows: Sequence[Row], by_player: list[list[Row]]) -> None:
    twice = [(a, b) for own in by_player for a, b in pairwise(own) if a.round == b.round]
    late = [own[0] for own in by_player if own[0].round > 1]
    last_round = max((row.round for row in rows if row.cards), default=0)
    if twice or len(by_player) > last_round + 1:
        _check_for_a_second_game(rows, twice)
    if len(rows) > max(PLAYERS) ** 2:
        cause = Message(
            "That is too many rows for one game. Number the games in column %(column)s.",
            column=rows[0].columns.title("game"),
        )
        raise at_row(rows[max(PLAYERS) ** 2].number, cause)
    if twice:
        raise _laid_twice(*min(twice, key=lambda pair: pair[1].number), len(by_player))
    if late:
        raise _came_late(late[0], by_player)
    beyond = [row for row in rows if row.cards and row.round >= len(by_player)]
    # With one row too many, the cause is that row, and the referee has more to say about it.
    if len(by_player) > 1 and len(beyond) > 1:
        cause = Message(
            "Round 1 has only %(names)s, so this game ends with round %(last)s. If someone else "
            "played, add their hand to round 1.",
            names=[own[0].player for own in by_player],
            last=len(by_player) - 1,
        )
        raise at_row(beyond[0].number, cause.then(hands_a_round(len(by_player), rows[0])))


def _check_for_a_second_game(rows: Sequence[Row], twice: list[tuple[Row, Row]]) -> None:
    again = [second for _, second in twice if second.round == 1]
    if len(again) < 2:
        # Other players' game shows only as a whole round 1 below a final.
        sizes, again = Counter[int](), []
        for row, below in pairwise(rows):
            if row.round == below.round == 1 and sizes[2] > 1 and sizes[1] > 1:
                again = [row]
                break
            sizes[row.round] += 1
    if not again:
        return
    first = rows[0]
    if "game" in first.columns.at:
        cause = Message(
            "Two games share number %(game)s: one begins here, and one in row %(other)s. "
            "Give each its own number in column %(column)s.",
            game=first.game,
            other=first.number,
            column=first.columns.title("game"),
        )
    else:
        cause = Message(
            "One game begins here, and another in row %(other)s. "
            "Add a column headed “game”, and number the games in it.",
            other=first.number,
        )
    raise at_row(min(row.number for row in again), cause)


def _laid_twice(first: Row, second: Row, players: int) -> Refusal:
    cause = Message(
        "%(name)s already has a hand in round %(round)s, in row %(other)s. "
        "Check the name in both rows.",
        name=second.player,
        round=second.round,
        other=first.number,
    )
    return at_row(second.number, cause.then(hands_a_round(players, first)))


def _came_late(row: Row, by_player: list[list[Row]]) -> Refusal:
    cause = Message("%(name)s has no hand in round %(round)s.", name=row.player, round=1)
    absent = [own for own in by_player if own[0].round == 1 and own[-1].round < row.round]
    for own in absent:
        if close_to(own[0].player, row.player):
            question = Message(
                "Is %(other_name)s in row %(other)s the same player as %(name)s? "
                "Then spell the name alike in both rows.",
                other_name=own[0].player,
                other=own[0].number,
                name=row.player,
            )
            return at_row(row.number, cause.then(question))
    advice = Message("Add that hand, or correct the name.").then(hands_a_round(len(by_player), row))
    return at_row(row.number, cause.then(advice))


def hands_a_round(players: int, row: Row) -> Message:
    if players not in PLAYERS:
        return Message("A game takes 2 to 8 players, not %(count)s.", count=players)
    if players == min(PLAYERS):
        count = Message("Two players play only one round.")
    else:
        count = Message(
            "With %(players)s players, the rounds have %(hands)s hands.",
            players=players,
            hands=list(range(players, 1, -1)),
        )
    if "round" not in row.columns.at:
        return count
    return count.then(Message("Check column %(column)s.", column=row.columns.title("round")))
