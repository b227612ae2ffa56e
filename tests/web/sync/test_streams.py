import json
import re
import time

from tests.clients import Phone
from tests.table import G1
from tests.web.outbox import Outbox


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


def test_a_phone_that_enters_hands_with_no_name_is_shared_until_it_has_one(
    app, store, club, outbox, evening
):
    def lay(phone, seat, cards):
        hands = [{"round": 1, "seat": seat, "cards": cards.split()}]
        phone.move(phone.look(game), kind="hands", hands=hands)
        return bob.club["sharedPhone"]

    bob = Outbox(app, club, "Bob")
    game = outbox.start(["Ann", "Bob", "Cy", "Dee"])["game"]
    assert not lay(bob, 2, "3H 5H 6H")
    club_news = store.broadcast.listen([club.id], 1).inbox
    assert (lay(outbox, 1, "2S 3S 4S"), club_news.qsize()) == (True, 1)
    assert (lay(outbox, 3, "4D 5D 7D"), club_news.qsize()) == (True, 1)
    outbox.phone.post(f"{outbox.url}/who", {"player": outbox.ids["Ann"]})
    assert not bob.club["sharedPhone"]


def test_the_club_is_told_of_only_the_first_shared_phone(app, store, club, evening):
    game = club.play()
    nameless = [Outbox(app, club) for _ in range(2)]
    club_news = store.broadcast.listen([club.id], 1).inbox
    for seat, phone in enumerate(nameless, 1):
        hands = [{"round": 1, "seat": seat, "cards": ["2", "3", "4"]}]
        assert phone.move(phone.look(game), kind="hands", hands=hands)["saved"]
    assert club_news.qsize() == 1
