"""The service worker as one phone gets it: static/js/worker/worker.js, with what it is to keep.

Kept pages hold no name or key. While a page is sending, Chromium can put off replacing the worker
for up to five minutes.
"""

import hashlib
import json
from functools import cache

from flask import session, url_for

from scorekeeper.languages import LANGUAGES
from scorekeeper.services.club.membership import Member
from scorekeeper.settings import HOME
from scorekeeper.web.assets import release, static_files, static_url


def worker_script(member: Member, language: str) -> str:
    """A browser installs a worker anew when its text changes, so that holds all that can."""
    club_id = member.club.id
    club = url_for("joining.land", club_id=club_id)
    language = language if language in LANGUAGES else "en"
    kit = {
        "language": language,
        "static": static_url(""),
        "files": [*map(static_url, static_files()), url_for("texts", language=language)],
        "club": club,
        "pages": {
            "live": url_for("offline.table", club_id=club_id),
            "unsent": url_for("offline.unsent"),
            "rules": url_for("home.rules", back=club),
        },
    }
    # The kept pages hold a token that is made from the cookie's.
    all_that_counts = json.dumps([kit, release(), session.get("csrf_token")])
    kit["stamp"] = hashlib.sha256(all_that_counts.encode()).hexdigest()[:12]
    return _source().replace('"KIT"', json.dumps(json.dumps(kit)))


@cache
def _source() -> str:
    return (HOME / "static/js/worker/worker.js").read_text(encoding="utf-8")
