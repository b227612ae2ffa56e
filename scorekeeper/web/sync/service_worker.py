"""The service worker as one phone gets it: static/js/worker/worker.js, with what it is to keep."""

import hashlib
import json
from functools import cache

from flask import session, url_for

from scorekeeper.languages import LANGUAGES
from scorekeeper.services.club.membership import Member
from scorekeeper.settings import HOME
from scorekeeper.web.assets import static_files, static_url
from scorekeeper.web.sync.table_data import ANY_GAME


def worker_script(member: Member, language: str) -> str:
    """A browser installs a worker anew when its text changes, so that holds all that can."""
    club_id = member.club.id
    table = url_for("offline.table", club_id=club_id)
    language = language if language in LANGUAGES else "en"
    kit = {
        "language": language,
        "static": static_url(""),
        "files": [*map(static_url, static_files()), url_for("texts", language=language)],
        "probe": static_url("img/icon.svg"),
        "pages": {
            "table": table,
            "home": url_for("offline.home", club_id=club_id),
            "elsewhere": url_for("offline.elsewhere", club_id=club_id),
            "unsent": url_for("offline.unsent"),
            "rules": url_for("home.rules", back=table),
        },
        "routes": {
            "home": url_for("home.home"),
            "start": url_for("home.start"),
            "game": url_for("game.show", game_id=ANY_GAME),
            "club": url_for("joining.land", club_id=club_id),
            "seating": url_for("seating.seat", club_id=club_id),
            "invite": url_for("joining.join", key=ANY_GAME).removesuffix(ANY_GAME),
        },
    }
    # The kept pages hold a token that is made from the cookie's.
    all_that_counts = json.dumps([kit, _templates_digest(), session.get("csrf_token")])
    kit["stamp"] = hashlib.sha256(all_that_counts.encode()).hexdigest()[:12]
    return _source().replace('"KIT"', json.dumps(json.dumps(kit)))


@cache
def _source() -> str:
    return (HOME / "static/js/worker/worker.js").read_text(encoding="utf-8")


@cache
def _templates_digest() -> str:
    templates = sorted((HOME / "templates").rglob("*.html"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in templates)).hexdigest()
