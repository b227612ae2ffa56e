"""All that a live screen knows of its club. static/js/live/state/club.js describes it.

It grows with tonight's people and tables, and not with the club or its history.
"""

import hashlib
from collections.abc import Iterable
from typing import Any

from scorekeeper.game.dealing import rules_after
from scorekeeper.game.rules import Rules
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import race
from scorekeeper.services.night.claims import GuestSeat, guest_seats
from scorekeeper.services.night.evening import Night, last_dealt, night_in, usual_players
from scorekeeper.store import games, phones, players
from scorekeeper.store.database import Reader
from scorekeeper.store.players import Player
from scorekeeper.web.assets import release
from scorekeeper.web.site import store
from scorekeeper.web.sync.night_data import card_codes, named, night_data

# Ten rounds of eight tables.
MOST_SEATINGS = 80


def club_data(member: Member) -> dict[str, Any]:
    club = member.club
    with store().read() as db:
        night = night_in(db, club)
        guests = players.guests_of(
            db, club.id, clock.night_of(night.start, club.timezone).isoformat()
        )
        numbers = {player.id: number for number, player in enumerate(night.here)}
        played = dict.fromkeys(each for game in night.dealt for each in game.player_ids)
        retired = [each.id for each in players.regulars(db, club.id, retired=True)]
        return {
            "release": release(),
            # Tells a page that its QR code is out of date, without carrying the key.
            "invite": hashlib.sha256(club.key.encode()).hexdigest()[:8],
            "night": night_data(member, race.story_of(db, member, race.tonight(member))),
            "latest": night.latest,
            "tables": _tables(night),
            "here": _people(night.here),
            "gone": [each for each in played if each not in numbers] + retired,
            "phones": phones.players_seen_between(db, club.id, night.start, night.end),
            "sharedPhone": phones.nameless_one_scored_between(db, club.id, night.start, night.end),
            "seatings": [
                [numbers.get(each, -1) for each in game.player_ids]
                for game in night.dealt[-MOST_SEATINGS:]
                if not game.abandoned
            ],
            "regulars": _people(players.regulars(db, club.id)),
            "usual": _people(usual_players(db, club, night)),
            "rules": _last_rules(db, member, night)._asdict(),
            "guests": [_guest(seat) for seat in guest_seats(db, member, night, guests)],
        }


def _people(people: Iterable[Player]) -> list[dict[str, Any]]:
    return [{"id": player.id, **named(player.name), **player.face._asdict()} for player in people]


def _tables(night: Night) -> list[dict[str, Any]]:
    return [
        {
            "number": number,
            "played": night.games_at(number),
            "game": table.id,
            "serial": table.serial,
            "players": table.player_ids,
            "running": table.running,
            "together": table.together,
        }
        for number, table in night.tables.items()
    ]


def _last_rules(db: Reader, member: Member, night: Night) -> Rules:
    last = games.load(db, member.club.id, last_dealt(db, member.club, night) or "")
    return rules_after(last.sheet) if last else Rules()


def _guest(seat: GuestSeat) -> dict[str, Any]:
    return {
        **_people([seat.guest])[0],
        "claimedBy": seat.claimed_by,
        "table": seat.game.player_ids if seat.game else [],
        "cards": card_codes(seat.hand),
    }
