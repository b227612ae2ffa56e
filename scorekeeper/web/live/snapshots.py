"""What a live page is told: its game, ready to show, and the state of its club's night."""

import hashlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from flask import Response, current_app

from scorekeeper.game.dealing import instruction, stock
from scorekeeper.game.deck import keys_out
from scorekeeper.game.message import Message
from scorekeeper.game.record import Game
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.undo import saved_hands
from scorekeeper.services import night
from scorekeeper.services.membership import Member
from scorekeeper.services.night import Night
from scorekeeper.store.watch import News
from scorekeeper.web.language import language, say
from scorekeeper.web.live.streams import Frame, game_in, stream, to_json
from scorekeeper.web.site import store

Snapshot = dict[str, Any]


def announcement(sheet: Sheet) -> Message | None:
    """The latest result, for the status region."""
    if sheet.abandoned:
        return Message("This game is abandoned")
    if sheet.winner:
        return Message("%(name)s wins", name=sheet.name(sheet.winner))
    if sheet.current.tied:
        return Message("%(names)s are tied", names=[sheet.name(s) for s in sheet.current.tied])
    if (ruled := sheet.last_ruled) and ruled.eaten:
        return Message("%(name)s is eaten", name=sheet.name(ruled.eaten))
    return None


def game_snapshot(game: Game) -> Snapshot:
    """The same for every phone of one language. Hands are named "round-seat"."""
    return _game_snapshot(game, language())


# The reply to a hand and the stream show the same game, a moment apart.
@lru_cache(maxsize=32)
def _game_snapshot(game: Game, _language: str) -> Snapshot:
    sheet, said = game.sheet, announcement(game.sheet)
    parts: Any = current_app.jinja_env.get_template("game/live.html").module
    hands = {
        f"{place.round}-{place.seat}": {
            "cards": list(map(str, saved.hand.cards)),
            "version": saved.version,
            "phone": saved.phone,
            "was": str(saved.replaced.hand) if saved.replaced else "",
        }
        for place, saved in saved_hands(game).items()
    }
    return {
        "version": sheet.version,
        "status": sheet.status,
        "round": sheet.current.number,
        "final": sheet.current.is_final,
        "waiting": [] if sheet.is_over else sheet.current.waiting_for,
        "eaten": [played.eaten for played in sheet.rounds if played.eaten],
        "jokers": sheet.rules.jokers,
        "players": game.player_ids,
        "names": sheet.names,
        "hands": hands,
        "out": {key: place.seat for key, place in keys_out(sheet).items()},
        "said": say(said) if said else "",
        "html": {
            "heading": parts.heading(sheet, stock(sheet)),
            "seats": parts.seats(sheet),
            "guide": parts.guide(game, instruction(sheet)),
            "sheet": parts.results(game),
        },
    }


def club_snapshot(member: Member, tonight: Night, with_roster: bool = False) -> Snapshot:
    """Only the pages that offer names ask for the roster, which can be long."""
    return {
        "roster": {player.id: player.name for player in tonight.roster} if with_roster else None,
        "latest": tonight.latest,
        "phones": tonight.with_phones,
        "waiting": [{"id": player.id, "name": player.name} for player in tonight.waiting],
        # Tells a page that its QR code is out of date, without carrying the key.
        "invite": hashlib.sha256(member.club.key.encode()).hexdigest()[:8],
    }


def first_snapshots(club: Snapshot, game: Snapshot | None = None) -> Snapshot:
    """What a page's script starts from. The markup is on the page already."""
    have = {"club": Frame("club", to_json(club)).stamp}
    if game:
        have["game"] = Frame("game", to_json(game)).stamp
    return {"club": club, "game": game and game | {"html": {}}, "have": have}


def page_stream(admit: Callable[[], Member], game_id: str | None, with_roster: bool) -> Response:
    spoken = language()

    def frames(member: Member, news: News) -> list[Frame]:
        def of_game(watched: str) -> Frame:
            game = game_in(news, member, watched)
            return Frame("game", to_json(game_snapshot(game)), game.sheet.version)

        def of_club() -> Frame:
            tonight = night.tonight(store(), member)
            return Frame("club", to_json(club_snapshot(member, tonight, with_roster)))

        found = [news.once((game_id, spoken), lambda: of_game(game_id))] if game_id else []
        if news.topic == member.club.id:
            found.append(news.once(("club", with_roster), of_club))
        return found

    return stream(admit, game_id, frames, for_page=True)
