import json
import re

from tests.clients import Phone
from tests.table import G


def worker(phone, club, language="en"):
    return phone.get(f"/worker.js?club={club.id}&language={language}").text


def test_the_worker_changes_only_with_what_it_keeps(app, club):
    phone = Phone(app, club.key)
    first = worker(phone, club)
    club.play(G)
    assert worker(phone, club) == first
    assert worker(phone, club, "ru") != first
    assert worker(Phone(app, club.key), club) != first


def test_the_kept_pages_name_nobody(app, club):
    club.play(G, ["Quentin", "Bob", "Cy", "Dee"])
    phone = Phone(app, club.key)
    kit = json.loads(json.loads(re.search(r'JSON.parse\((".*?}")\)', worker(phone, club))[1]))
    for address in kit["pages"].values():
        page = phone.get(address)
        assert page.status_code == 200
        assert "Quentin" not in page.text
    assert "Quentin" in phone.get(f"/clubs/{club.id}/holdings").text
