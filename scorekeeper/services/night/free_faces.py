"""What a player may change their face to. static/js/lobby/face_change.js offers the same."""

from collections.abc import Container, Sequence

from scorekeeper.game.faces import COLOURS, CREATURES, Feature
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night.evening import night_in
from scorekeeper.store import players
from scorekeeper.store.database import Store
from scorekeeper.store.players import Player


def face_choices(store: Store, member: Member, player: Player) -> tuple[list[str], list[int]]:
    """What no regular has, or in a large club what nobody has tonight."""
    with store.read() as db:
        night = night_in(db, member.club)
        dealt = [each for game in night.dealt for each in game.player_ids]
        tonight = [*night.here, *players.with_ids(db, member.club.id, dealt)]
        circles = [*tonight, *players.regulars(db, member.club.id)], tonight
    faces = [[each.face for each in circle if each.id != player.id] for circle in circles]
    creatures = [{face.creature for face in circle} for circle in faces]
    colours = [{face.colour for face in circle} for circle in faces]
    # A crowd that has used up the creatures sits at several tables, and may share them.
    return (
        _free(CREATURES, player.face.creature, [*creatures, ()]),
        _free(COLOURS, player.face.colour, colours),
    )


def _free(
    choices: Sequence[Feature], own: Feature, circles: Sequence[Container[Feature]]
) -> list[Feature]:
    """Outside the first circle that leaves a choice."""
    left = ([each for each in choices if each == own or each not in taken] for taken in circles)
    return next((free for free in left if len(free) > 1), [own])
