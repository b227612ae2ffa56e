import json
import re
import time

from tests.clients import Phone
from tests.table import G1


def test_every_language_is_sent_the_same_data(app, club, time_machine):
    time_machine.move_to(time.time(), tick=False)
    game = club.play(G1)
    live = f"/clubs/{club.id}/events?game={game['id']}"
    english, russian = (Phone(app, club.key, code).get(live).text for code in ("en", "ru"))
    assert english == russian
    assert re.findall("event: (.+)", english) == ["game", "club", "me", "time", "alive", "again"]
    first, second = json.loads(re.search("data: (.+)", english)[1])["rounds"]
    assert (first["hands"]["4"], first["eaten"]) == (["8C", "9C", "KC"], 4)
    assert second["seats"] == [1, 2, 3]
