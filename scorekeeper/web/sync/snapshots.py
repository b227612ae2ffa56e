"""What a live page is told: its game, and the state of its club's night."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from flask import Response

from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import race, rotation
from scorekeeper.services.night.rotation import Night
from scorekeeper.store.broadcast import News
from scorekeeper.store.players import Player
from scorekeeper.web.site import store
from scorekeeper.web.sync.night_data import named, night_data, tables_data
from scorekeeper.web.sync.streams import Frame, game_in, stream, to_json
from scorekeeper.web.sync.table_data import game_data

Snapshot = dict[str, Any]


def club_snapshot(member: Member, tonight: Night, with_roster: bool = False) -> Snapshot:
    """Only the pages that offer names ask for the roster, which can be long."""
    story = race.story(store(), member, race.tonight(member))
    return {
        "night": night_data(member, story),
        "tables": tables_data(story.score),
        "roster": {player.id: player.name for player in tonight.roster} if with_roster else None,
        "latest": tonight.latest,
        "phones": tonight.with_phones,
        "waiting": _people(tonight.waiting),
        "benches": {
            game_id: bench._asdict() | {"coming": _people(bench.coming)}
            for game_id, bench in tonight.benches().items()
        },
        "retired": tonight.retired,
        # Tells a page that its QR code is out of date, without carrying the key.
        "invite": hashlib.sha256(member.club.key.encode()).hexdigest()[:8],
    }


def _people(players: Iterable[Player]) -> list[Snapshot]:
    return [{"id": player.id, **named(player.name)} for player in players]


def page_stream(
    admit: Callable[[], Member], game_ids: Sequence[str], with_roster: bool
) -> Response:
    def frames(member: Member, news: News) -> list[Frame]:
        def of_game(watched: str) -> Frame:
            game = game_in(news, member, watched)
            return Frame("game", to_json(game_data(game)), game.sheet.version, watched)

        def of_club() -> Frame:
            tonight = rotation.tonight(store(), member)
            return Frame("club", to_json(club_snapshot(member, tonight, with_roster)))

        changed = game_ids if news.topic == member.club.id else [news.topic]
        found = [news.once(("game", each), partial(of_game, each)) for each in changed]
        if news.topic == member.club.id:
            found.append(news.once(("club", with_roster), of_club))
        return found

    return stream(admit, game_ids, frames, for_page=True)
