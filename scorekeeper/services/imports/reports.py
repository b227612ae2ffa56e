"""What an import did or would do, and what it has to ask."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from scorekeeper.message import Message
from scorekeeper.services.imports.game_matching import Pair, Plan
from scorekeeper.services.imports.incoming import Incoming
from scorekeeper.services.imports.player_matching import Offer
from scorekeeper.store.players import Player

MOST_WARNINGS = 50

Fate = Literal["added", "updated", "similar", "skipped"]


class Glimpse(NamedTuple):
    """One game of the file. `names` are by place if it is finished, and otherwise by seat.

    Of a mended copy, `was_at` and `was_name` are the date and the name that it would replace.
    """

    played_at: str
    names: Sequence[str]
    finished: bool
    fate: Fate
    was_at: str | None = None
    was_name: str | None = None


class Report(NamedTuple):
    """`import_id` is set once something is stored. `remarks` are about the file as a whole."""

    plan: Plan
    seated: Mapping[str, Player]
    new_players: Sequence[Player]
    offers: Sequence[Offer]
    remarks: Sequence[Message]
    import_id: str | None = None

    def player_id(self, key: str) -> str:
        return self.seated[key].id

    @property
    def undated(self) -> int:
        return sum(not game.day for game in self.plan.added)

    @property
    def notes(self) -> list[Message]:
        """What is worth knowing, but needs no answer."""
        undated = dict.fromkeys(game.remark for game in self.plan.added if not game.day)
        return [*self.remarks, *filter(None, undated)][:MOST_WARNINGS]

    @property
    def doubts(self) -> list[Message]:
        """About the dates of games that the club lacks, or would replace."""
        games = (*self.plan.added, *(pair.game for pair in self.plan.similar))
        doubts = dict.fromkeys(game.remark for game in games if game.day)
        return list(filter(None, doubts))[:MOST_WARNINGS]

    @property
    def warnings(self) -> list[Message]:
        """For a program, which cannot be asked."""
        close = [
            Message("%(name)s is a new name, close to %(other)s.", name=name, other=other)
            for _, name, other in self.offers
        ]
        return self.notes + self.doubts + close

    def games(self) -> list[Glimpse]:
        """Every game of the file, the latest first."""
        return sorted(self._glimpses(), key=lambda game: game.played_at)[::-1]

    def _glimpses(self) -> Iterator[Glimpse]:
        plan = self.plan
        copies = {pair.game.rows.id: pair for pair in plan.similar}
        yield from map(self._mended, copies.values())
        others: dict[Fate, Sequence[Incoming]] = {
            "added": plan.added,
            "updated": [pair.game for pair in plan.updated],
            "skipped": plan.skipped,
        }
        for fate, games in others.items():
            yield from (self._glimpse(game, fate) for game in games if game.rows.id not in copies)

    def _mended(self, pair: Pair) -> Glimpse:
        at, stored = pair.replacement().played_at, pair.stored
        ids = {self.seated[key].id for key in pair.game.rows.players}
        gone = (
            name for each, name in zip(stored.players, pair.names, strict=True) if each not in ids
        )
        return self._glimpse(pair.game, "similar")._replace(
            played_at=at,
            was_at=stored.played_at if stored.played_at != at else None,
            was_name=next(gone, None),
        )

    def _glimpse(self, game: Incoming, fate: Fate) -> Glimpse:
        names = [self.seated[key].name for key in game.rows.players]
        by_place = sorted(game.rows.results, key=lambda result: result.place)
        placed = [names[result.seat - 1] for result in by_place]
        return Glimpse(game.rows.played_at, placed or names, bool(placed), fate)
