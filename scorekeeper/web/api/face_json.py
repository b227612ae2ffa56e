"""A player's face, wherever the API shows a player."""

from typing_extensions import TypedDict

from scorekeeper.game.faces import Face


class FaceJson(TypedDict):
    creature: str
    colour: int


def face_json(face: Face) -> FaceJson:
    return {"creature": face.creature, "colour": face.colour}
