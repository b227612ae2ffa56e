"""Renaming and merging players."""

from typing_extensions import TypedDict

from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.store.players import Player
from scorekeeper.web.api.routing import Body, Operation
from scorekeeper.web.site import store


class NewName(Body):
    name: str


class Merger(Body):
    into: str


class PlayerJson(TypedDict):
    id: str
    name: str
    retired: bool


@Operation("PATCH", "/players/<player_id>", {200: PlayerJson}, body=NewName)
def rename_player(member: Member, player_id: str, body: NewName) -> PlayerJson:
    """Renames the player, in old games too. Another player's name is refused."""
    return _shown(roster.rename(store(), member, player_id, body.name))


@Operation("POST", "/players/<player_id>/merge", {200: PlayerJson}, body=Merger)
def merge_players(member: Member, player_id: str, body: Merger) -> PlayerJson:
    """Gives the player's games to the player whose id is `into`, who is the answer.

    It needs the owner's key, and is refused if the two ever sat in one game.
    """
    return _shown(roster.merge(store(), member, player_id, body.into))


def _shown(player: Player) -> PlayerJson:
    return PlayerJson(id=player.id, name=player.name, retired=player.retired)
