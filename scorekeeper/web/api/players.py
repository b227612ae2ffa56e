"""Changing and merging players."""

from pydantic import Field

from scorekeeper.game.faces import COLOURS, CREATURES
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.store.players import Player
from scorekeeper.web.api.face_json import FaceJson, face_json
from scorekeeper.web.api.routing import Body, Operation
from scorekeeper.web.site import store


class PlayerChange(Body):
    """What is left out stays as it is."""

    name: str | None = None
    creature: str | None = Field(None, description=f"One of {' '.join(CREATURES)}")
    colour: int | None = Field(None, ge=min(COLOURS), le=max(COLOURS))


class Merger(Body):
    into: str


class PlayerJson(FaceJson):
    id: str
    name: str
    retired: bool


@Operation("PATCH", "/players/<player_id>", {200: PlayerJson}, body=PlayerChange)
def rename_player(member: Member, player_id: str, body: PlayerChange) -> PlayerJson:
    """Changes the player's name or face, in old games too. Another player's name is refused."""
    return _shown(roster.change_face(store(), member, player_id, **body.model_dump()))


@Operation("POST", "/players/<player_id>/merge", {200: PlayerJson}, body=Merger)
def merge_players(member: Member, player_id: str, body: Merger) -> PlayerJson:
    """Gives the player's games to the player whose id is `into`, who is the answer.

    It needs the owner's key, and is refused if the two ever sat in one game.
    """
    return _shown(roster.merge(store(), member, player_id, body.into))


def _shown(player: Player) -> PlayerJson:
    return {
        "id": player.id,
        "name": player.name,
        "retired": player.retired,
        **face_json(player.face),
    }
