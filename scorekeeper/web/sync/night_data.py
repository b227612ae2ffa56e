"""A night as the scripts take it. static/js/night/score.js reads it."""

from typing import Any

from scorekeeper.game.cards import Hand
from scorekeeper.game.game import Game
from scorekeeper.names import ErasedName, GuestName
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night.race import Story
from scorekeeper.stats.night_results import Feat

# More than a night can hold, unless a pile of sheets with one date was imported into it.
GAMES_NAMED = 150


def night_data(member: Member, story: Story) -> dict[str, Any]:
    """`counted` gives each game's winner, so that a phone can add the games that it alone has."""
    score, stood_out = story.score, story.highlights
    return {
        "club": member.club.name,
        "date": score.date.isoformat(),
        "since": clock.night_start(score.date, member.club.timezone),
        "target": score.target,
        "ended": score.ended,
        "word": score.word.ended,
        "version": score.word.version,
        "players": [
            {
                "id": runner.player.id,
                **named(runner.player.name),
                **runner.face._asdict(),
                "number": runner.number,
                "wins": runner.wins,
                "eatenFirst": runner.eaten_first,
            }
            for runner in score.race
        ],
        "bestHand": _feat(stood_out.best_hand),
        "bestCards": card_codes(story.best_cards),
        "closestEscape": _feat(stood_out.closest_escape),
        "counted": {game.id: game.winner for game in score.games[-GAMES_NAMED:]},
    }


def game_to_share(member: Member, game: Game) -> dict[str, Any]:
    """A finished game for its picture, from the winner down."""
    sheet, night = game.sheet, clock.night_of(game.played_at, member.club.timezone)
    return {
        "club": member.club.name,
        "date": "" if game.undated else night.isoformat(),
        "players": [
            {
                **named(sheet.name(seat)),
                **game.faces[seat - 1]._asdict(),
                "total": sheet.total(seat),
                "hands": [card_codes(hand) for turn, hand in sheet.hands() if turn.seat == seat],
            }
            for seat in sheet.seats_by_place
        ],
    }


def named(name: str) -> dict[str, Any]:
    """A stand-in goes with its number, so that each phone can say it in its own language."""
    if isinstance(name, GuestName):
        return {"name": name, "guest": name.number}
    if isinstance(name, ErasedName):
        return {"name": name, "former": name.number}
    return {"name": name}


def card_codes(hand: Hand | None) -> list[str]:
    return [str(card) for card in hand.cards] if hand else []


def _feat(feat: Feat | None) -> dict[str, Any] | None:
    return {"figure": feat.figure, "holders": feat.holders} if feat else None
