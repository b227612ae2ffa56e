import re

import pytest

from tests.clients import Phone, words
from tests.table import G1


@pytest.mark.parametrize(
    ("accepted", "chosen", "locale", "date", "time"),
    [
        ("en-US,en;q=0.9", None, "en-US", "January 6, 2026", r"7:30\sPM"),
        ("en-GB,en-US;q=0.9", None, "en-GB", "6 January 2026", "19:30"),
        ("en,en-GB;q=0.9", None, "en-GB", "6 January 2026", "19:30"),
        ("de-AT", None, "de-AT", "6. Jänner 2026", "19:30"),
        ("de,en-US;q=0.7", None, "de-DE", "6. Januar 2026", "19:30"),
        ("es-MX", None, "es-MX", "6 de enero de 2026", r"7:30\sp\.\s?m\."),
        ("de-AT,en-US;q=0.5", "en", "en-AT", "6 January 2026", "19:30"),
        ("en-US", "es", "es-US", "6 de enero de 2026", r"7:30\sp\.\s?m\."),
        ("ru-RU", "en", "en-001", "6 January 2026", "19:30"),
        ("en-GB", "de", "de", "6. Januar 2026", "19:30"),
        ("zh-Hant-TW", None, "en-001", "6 January 2026", r"7:30\spm"),
        ("*,x-klingon,12", None, "en", "January 6, 2026", r"7:30\sPM"),
    ],
)
def test_dates_and_times_follow_the_region(app, club, accepted, chosen, locale, date, time):
    game = club.play(G1)
    club.ok("PATCH", f"/games/{game['id']}", {"played_at": "2026-01-06T19:30:00Z"})
    phone = Phone(app, club.key, accepted)
    if chosen:
        phone.post("/language", {"language": chosen})
    page = phone.get(f"/games/{game['id']}/sheet")
    assert f'data-locale="{locale}"' in page.text
    assert date in words(page)
    assert re.search(time, words(page))
