import re

from tests.clients import Phone
from tests.table import G1


def test_a_page_is_not_sent_a_snapshot_that_it_shows(app, club):
    game, phone = club.play(G1), Phone(app, club.key)
    live = f"/clubs/{club.id}/live?game={game['id']}"
    stamps = "".join(f"&have={stamp}" for stamp in re.findall("id: (.+)", phone.get(live).text))
    assert re.findall("event: (.+)", phone.get(live + stamps).text) == ["alive", "again"]
    club.go_on(game, "2H 6S 7S")
    assert re.findall("event: (.+)", phone.get(live + stamps).text) == ["game", "alive", "again"]
