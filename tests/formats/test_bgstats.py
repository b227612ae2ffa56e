import json
from dataclasses import replace
from urllib.parse import unquote

from scorekeeper.formats.archive.loading import Archive
from scorekeeper.formats.bgstats import bgstats_link
from tests.formats.files import FORMAT_1

G, CORRECTED, ODD_NAMES, *_ = Archive((FORMAT_1 / "archive.json").read_bytes()).games()


def play_in(game):
    address, data = bgstats_link(game).split("?data=")
    assert address == "https://app.bgstatsapp.com/createPlay.html"
    assert not set(data) & set('+ &#"')
    return json.loads(unquote(data))


def test_ranks_follow_the_order_of_leaving():
    play = play_in(G)
    fields = ("name", "score", "rank", "winner", "startPlayer")
    assert [tuple(map(player.get, fields)) for player in play["players"]] == [
        ("Ann", 39, 1, True, True),
        ("Bob", 53, 2, False, False),
        ("Cy", 49, 3, False, False),
        ("Dee", 30, 4, False, False),
    ]
    assert [player["sourcePlayerId"] for player in play["players"]] == G.player_ids
    assert (play["game"]["highestWins"], play["game"]["noPoints"]) == (False, False)


def test_a_later_correction_does_not_move_the_end():
    *played, correction = CORRECTED.changes
    late = replace(CORRECTED, changes=[*played, correction._replace(at="2026-03-09T08:00:00Z")])
    play = play_in(late)
    assert (play["playDate"], play["durationMin"]) == ("2026-03-06 19:16:05", 1)


def test_an_imported_game_keeps_its_id():
    assert play_in(replace(G, id="new", origin=G.id))["sourcePlayId"] == G.id


def test_names_come_through():
    assert [player["name"] for player in play_in(ODD_NAMES)["players"]] == ODD_NAMES.sheet.names
